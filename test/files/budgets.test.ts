import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer, type TestServer } from "../support/server.ts";

const PATHS = Array.from({ length: 60 }, (_, index) => `folder ${index % 3}/文件 ${index}.txt`).sort();
const linesOf = (path: string): string[] =>
  Array.from(
    { length: PATHS.indexOf(path) < 3 ? 40 : 1 },
    (_, line) => `hit ${line} ${'界"😀'.repeat((line * 7) % 13)}.`,
  );

interface Page {
  entries?: { path: string }[];
  hits?: { path: string; line: number }[];
  files?: { path: string; from: number; lines: string[] }[];
  leftOut?: { next: { arguments: Record<string, unknown> } };
}

/** Each call, with every item that it must give in the end. */
const CASES = [
  { tool: "list_files", args: {}, items: PATHS },
  {
    tool: "search",
    args: { query: "hit" },
    items: PATHS.flatMap((path) => linesOf(path).map((_, index) => `${path}:${index + 1}`)),
  },
  {
    tool: "read",
    args: { paths: PATHS.slice(0, 4) },
    items: PATHS.slice(0, 4).flatMap((path) => linesOf(path).map((text, index) => `${path}:${index + 1} ${text}`)),
  },
];

let server: TestServer;
beforeAll(async () => {
  server = await startServer(Object.fromEntries(PATHS.map((path) => [path, linesOf(path).join("\n")])));
});
afterAll(() => server.close());

function itemsOf({ entries = [], hits = [], files = [] }: Page): string[] {
  return [
    ...entries.map(({ path }) => path),
    ...hits.map(({ path, line }) => `${path}:${line}`),
    ...files.flatMap(({ path, from, lines }) => lines.map((text, index) => `${path}:${from + index} ${text}`)),
  ];
}

test.each(CASES)("$tool fits any budget in both formats, without a blind cut", async ({ tool, args }) => {
  const budget = fc.oneof(fc.integer({ min: 500, max: 2000 }), fc.integer({ min: 500, max: 20_000 }));
  const property = fc.asyncProperty(budget, fc.constantFrom("text", "json"), async (maxBytes, format) => {
    const text = await server.ask(tool, { ...args, maxBytes, format });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxBytes);
    if (format === "json") expect(JSON.parse(text)).toBeTypeOf("object");
    else expect(text).not.toContain("… cut");
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each(CASES)("following the calls that $tool names gives every item once", async ({ tool, args, items }) => {
  const property = fc.asyncProperty(fc.integer({ min: 1000, max: 6000 }), async (maxBytes) => {
    const seen: string[] = [];
    for (let next: Record<string, unknown> | undefined = args; next; ) {
      const page: Page = await server.json(tool, { maxBytes, ...next });
      seen.push(...itemsOf(page));
      next = page.leftOut?.next.arguments;
    }
    expect(seen.sort()).toEqual(items.toSorted());
  });
  await fc.assert(property, { seed: 1, numRuns: 3 });
});

test("when not even one line fits, the named call asks for more room", async () => {
  await server.write({ "wide.txt": "x".repeat(1000) });
  const text = await server.ask("read", { paths: ["wide.txt"], maxBytes: 500 });
  expect(text).toBe('… 1 more line of 1 file: read {"paths":["wide.txt:1-1"],"maxBytes":20000}');
});
