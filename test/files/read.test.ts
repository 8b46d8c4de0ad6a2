import { createHash } from "node:crypto";
import { truncate, utimes } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer, type TestServer } from "../support/server.ts";

const SHORT = "one\r\n\ttwo\r\n\r\nfour\r\n";
const HASH = createHash("sha256").update(SHORT).digest("hex").slice(0, 12);
const numbered = (lines: number, width: number): string =>
  Array.from({ length: lines }, (_, index) => `line ${index + 1}`.padEnd(width, ".")).join("\n");

let server: TestServer;
beforeAll(async () => {
  server = await startServer({
    "a.cs": SHORT,
    "empty.cs": "",
    "narrow.txt": numbered(200_000, 20),
    "wide.txt": numbered(500, 200),
    "minified.js": `${"x".repeat(1999)}😀tail`,
    "logo.png": Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"),
    "src/b.cs": "",
  });
});
afterAll(() => server.close());

test("a file comes with numbered lines, its coverage and the hash of its bytes", async () => {
  expect(await server.ask("read", { paths: ["a.cs"] })).toBe(
    `a.cs · lines 1-4 of 4 · hash ${HASH}\n1\tone\n2\t\ttwo\n3\t\n4\tfour`,
  );
  expect(await server.ask("read", { paths: ["empty.cs"] })).toBe("empty.cs · empty · hash e3b0c44298fc");
});

test.each([
  ["a.cs:2", "lines 2-2 of 4"],
  ["a.cs:2-3", "lines 2-3 of 4"],
  ["a.cs:3-", "lines 3-4 of 4"],
  ["a.cs:3-99", "lines 3-4 of 4"],
  ["narrow.txt:199999-200000", "lines 199999-200000 of 200,000"],
])("%s gives %s", async (path, coverage) => {
  expect(await server.ask("read", { paths: [path] })).toContain(coverage);
});

test.each([
  ["a.cs:0-2", /^error invalid_argument: .* is not a range/],
  ["a.cs:3-2", /^error invalid_argument: .* is not a range/],
  ["a.cs:5", /^error invalid_argument: "a.cs" has 4 lines/],
  ["src", /^error invalid_argument: "src" is a folder/],
  ["nothing.cs", /^error not_found/],
  ["logo.png", /^error unsupported_capability: "logo.png" is a binary file/],
])("%s is a clear error", async (path, error) => {
  expect(await server.call("read", { paths: [path] })).toEqual({ isError: true, text: expect.stringMatching(error) });
});

test("a file over the limit is refused with its size", async () => {
  await server.write({ "huge.log": "" });
  await truncate(join(server.root, "huge.log"), 64_000_001);
  expect((await server.call("read", { paths: ["huge.log"] })).text).toMatch(/^error limit_exceeded.*64,000,001 bytes/);
});

test("a bad path does not lose the others, and only all bad is an error", async () => {
  const text = await server.ask("read", { paths: ["nothing.cs", "a.cs", ".env"] });
  expect(text).toMatch(/4\tfour\nerror not_found: "nothing.cs".*\nerror path_not_allowed: ".env"/);
  const allBad = await server.call("read", { paths: ["nothing.cs", ".env"] });
  expect(allBad).toEqual({ isError: true, text: expect.stringMatching(/\.env.*nothing\.cs/s) });
});

test("long files get equal room, and a short one all that it needs", async () => {
  const paths = ["narrow.txt", "wide.txt", "a.cs"];
  const { files } = await server.json<{ files: { lines: string[] }[] }>("read", { paths });
  const [narrow = 0, wide = 0] = files.map(({ lines }) => JSON.stringify(lines).length);
  expect(wide).toBeGreaterThan(3000);
  expect(Math.abs(narrow - wide)).toBeLessThan(250);
  expect(files[2]?.lines).toEqual(["one", "\ttwo", "", "four"]);
});

test("maxTokens sets the budget, and the answer names the call for the rest", async () => {
  const text = await server.ask("read", { paths: ["wide.txt:11-100"], maxTokens: 250 });
  expect(text).toMatch(/^wide\.txt · lines 11-14 of 500/);
  expect(text).toMatch(/\n… 86 more lines of 1 file: read \{"paths":\["wide\.txt:15-100"\]\}$/);
});

test("a long line is cut between characters, and its rest can be read", async () => {
  const text = await server.ask("read", { paths: ["minified.js"] });
  const next = /x\n… line 1 goes on: read (.*)$/.exec(text)?.[1] ?? "";
  expect(await server.ask("read", JSON.parse(next))).toMatch(/\n1\t😀tail$/u);
});

test("an edit that keeps the size and the modification time is seen", async () => {
  for (const content of ["old", "new"]) {
    await server.write({ "edited.cs": content });
    await utimes(join(server.root, "edited.cs"), 1000, 1000);
    expect(await server.ask("read", { paths: ["edited.cs"] })).toContain(`1\t${content}`);
  }
});
