import { PNG } from "pngjs";
import { expect } from "vitest";
import type { Connection } from "../../scripts/mcp-client.ts";

export interface Screenshot {
  text: string;
  bytes: number;
  width: number;
  height: number;
  /** "rrggbb". Negative coordinates count from the right and the bottom. */
  at(x: number, y: number): string;
  /** How many pixels differ from those of a picture of the same size. */
  differenceFrom(other: Screenshot): number;
  rgba: Buffer;
}

export async function screenshot(server: Connection, args: Record<string, unknown>): Promise<Screenshot> {
  const { content } = await server.client.callTool({ name: "screenshot", arguments: args });
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  const image = content.find((part) => part.type === "image");
  expect(image?.mimeType, text).toBe("image/png");
  const file = Buffer.from(image?.data ?? "", "base64");
  const { width, height, data: rgba } = PNG.sync.read(file);
  return {
    text,
    bytes: file.length,
    width,
    height,
    rgba,
    at(x, y) {
      const start = ((y < 0 ? height + y : y) * width + (x < 0 ? width + x : x)) * 4;
      return rgba.toString("hex", start, start + 3);
    },
    differenceFrom(other) {
      expect([other.width, other.height]).toEqual([width, height]);
      let different = 0;
      for (let at = 0; at < rgba.length; at += 4)
        if (rgba.readUInt32BE(at) !== other.rgba.readUInt32BE(at)) different++;
      return different;
    },
  };
}
