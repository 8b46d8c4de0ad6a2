import iconv from "iconv-lite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runJob } from "../../src/base/job.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { makeWorkspace, type TempWorkspace } from "../support/server.ts";

let folder: TempWorkspace;
let workspace: Workspace;
beforeAll(async () => {
  folder = await makeWorkspace({
    "A.cs": "class Größe {}",
    "B.cs": iconv.encode("class Größe {}", "utf16le", { addBOM: true }),
    "C.cs": iconv.encode("// The size of the order.\nclass Größe {}", "windows-1252"),
    "D.cs": "class größe {}",
    "notes.md": "class Größe",
    "site.key": "class Größe",
  });
  workspace = new Workspace({ root: folder.root, allowApps: [], encodings: [] });
});
afterAll(() => folder.remove());

test("a file is one object until it changes, also for calls at the same time", async () => {
  await folder.write({ "edited.txt": "old" });
  const [first, second] = await Promise.all([workspace.readText("edited.txt"), workspace.readText("./edited.txt")]);
  expect(second).toBe(first);
  expect(await workspace.readText("edited.txt")).toBe(first);
  await folder.write({ "edited.txt": "new" });
  expect((await workspace.readText("edited.txt")).text).toBe("new");
});

test("filesContaining minds letter case, globs and the policy, in every encoding", async () => {
  const paths = await runJob({ name: "test", deadlineMs: 60_000 }, (job) =>
    workspace.filesContaining("Größe", ["*.cs", "*.key"], job),
  );
  expect(paths).toEqual(["A.cs", "B.cs", "C.cs"]);
});

test("readBytes gives the bytes as they are, under the policy", async () => {
  expect((await workspace.readBytes("B.cs")).toString("hex", 0, 4)).toBe("fffe6300");
  await expect(workspace.readBytes("site.key")).rejects.toMatchObject({ code: "path_not_allowed" });
});
