import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { type Files, startServer, type TestServer } from "../support/server.ts";

const empty = (...paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, ""]));

async function serve(files: Files): Promise<TestServer> {
  const server = await startServer(files);
  onTestFinished(server.close);
  return server;
}

async function listed(server: TestServer, args: Record<string, unknown> = {}): Promise<string[]> {
  const { entries } = await server.json<{ entries: { path: string }[] }>("list_files", { glob: "**", ...args });
  return entries.map(({ path }) => path);
}

const WITH_RULES: Files = {
  ".gitignore": "/build\r\n*.log\r\n!keep.log\r\n[Oo]bj/\r\nsrc/generated/\r\n",
  "src/.gitignore": "*.tmp\n!obj/\n",
  ".ignore": "*.cs\n",
  ...empty("build/a.cs", "a.log", "obj/a.cs", "src/a.log", "src/a.tmp", "src/generated/a.cs"),
  ...empty("a.tmp", "bin/a.cs", "keep.log", "src/build/a.cs", "src/obj/a.cs"),
};
const KEPT_IN_SRC = ["src/.gitignore", "src/build/a.cs", "src/obj/a.cs"];

test("folders below the depth are folded, with their file counts", async () => {
  const server = await serve(empty("README.md", "src/App.cs", "src/Views/A.axaml", "src/Views/Deep/B.axaml"));
  expect(await server.ask("list_files")).toBe("4 files in the workspace\nREADME.md\nsrc/App.cs\nsrc/Views/ (2 files)");
  expect(await server.ask("list_files", { path: "src\\Views", depth: 1 })).toBe(
    "2 files in src/Views/\nsrc/Views/A.axaml\nsrc/Views/Deep/ (1 file)",
  );
  expect((await server.call("list_files", { path: "README.md" })).text).toMatch(/^error invalid_argument.*with read/);
  expect((await server.call("list_files", { path: "lib" })).text).toMatch(/^error not_found/);
});

test("globs match names at any depth, and paths from the folder or the root", async () => {
  const server = await serve(empty("A.cs", "src/B.CS", "src/Views (old)/C.axaml", "src/Views (old)/C.axaml.cs"));
  expect(await listed(server, { glob: "*.cs" })).toEqual(["A.cs", "src/B.CS", "src/Views (old)/C.axaml.cs"]);
  expect(await listed(server, { glob: "!*.cs" })).toEqual(["src/Views (old)/C.axaml"]);
  expect(await listed(server, { path: "src", glob: "Views (old)\\*.axaml" })).toEqual(["src/Views (old)/C.axaml"]);
  expect(await listed(server, { path: "src", glob: "src/*.cs" })).toEqual(["src/B.CS"]);
});

test("git's rules hold in a folder that is no repository, and neither a glob nor a path lifts them", async () => {
  const server = await serve({ ...WITH_RULES, "../.gitignore": "*.cs\n" });
  expect(await listed(server)).toEqual([".gitignore", ".ignore", "a.tmp", "bin/a.cs", "keep.log", ...KEPT_IN_SRC]);
  expect(await listed(server, { path: "src" })).toEqual(KEPT_IN_SRC);
  expect(await listed(server, { glob: "*.log" })).toEqual(["keep.log"]);
  expect(await listed(server, { path: "build" })).toEqual([]);
});

test("in a repository the files are git's, those tracked in spite of a rule included", async (context) => {
  const server = await serve({
    ...WITH_RULES,
    "../.gitignore": "*.cs\n",
    "build/forced.cs": "marker",
    "local.txt": "",
  });
  const git = (...args: string[]) => execa("git", args, { cwd: server.root, reject: false });
  context.skip((await git("init")).failed && !process.env.SIGHTLINE_ALL_LANES, "git is not installed");
  await server.write({ ".git/info/exclude": "local.txt\n" });
  await git("add", "--force", "build/forced.cs");

  const { stdout } = await git("ls-files", "--cached", "--others", "--exclude-standard");
  expect(await listed(server)).toEqual(stdout.split("\n").sort());
  expect(await server.ask("search", { query: "marker" })).toContain("build/forced.cs:1");
});

test("the next call sees a new file and a new rule", async () => {
  const server = await serve(empty("a.cs"));
  expect(await listed(server)).toEqual(["a.cs"]);
  await server.write({ "b.cs": "", ".gitignore": "a.cs" });
  expect(await listed(server)).toEqual([".gitignore", "b.cs"]);
});
