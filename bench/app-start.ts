import type { Connection } from "../scripts/mcp-client.ts";
import { startLines } from "./child-lines.ts";
import { type Figure, ratio } from "./measure.ts";

const ARGS = ["Bench", "222", "--headless"];

/** The app times itself, from the start of its process until its window opens. */
export async function appStart(server: Connection, dll: string): Promise<Figure[]> {
  const figure = await ratio("App start under launch, against its start alone", {
    async ours() {
      const [, app] = (await server.ask("launch", { path: dll, args: ARGS })).split(" ");
      const answer = await server.ask("trace", { app, role: "window", property: "Tag" });
      await server.ask("detach", { app });
      return Number(/Tag is (\d+)/.exec(answer)?.[1]);
    },
    async baseline() {
      const form = startLines(dll.replace(/\.dll$/, process.platform === "win32" ? ".exe" : ""), ARGS);
      return form.next().then(Number).finally(form.stop);
    },
    limit: 1.15,
    rounds: 15,
    warmUps: 1,
  });
  return [figure];
}
