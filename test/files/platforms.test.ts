import { expect, test } from "vitest";
import { relativeInside } from "../../src/workspace/paths.ts";
import { refusal } from "../../src/workspace/policy.ts";

test.each(["NUL", "src/con.txt", "COM1", "lpt².cs", "aux /a.cs", "a.cs:stream", "a.cs.", "src /a.cs"])(
  "%j is refused on Windows and is an ordinary name elsewhere",
  (path) => {
    expect(refusal(path, "file", "win32")).toBeDefined();
    expect(refusal(path, "file", "linux")).toBeUndefined();
  },
);

test.each(["Console.cs", "Auxiliary/null.cs", "com10.txt"])("%s only resembles a Windows device", (path) => {
  expect(refusal(path, "file", "win32")).toBeUndefined();
});

test.each([
  ["win32", "C:\\Work\\App", "c:/work/app/Views/Main.axaml", "Views/Main.axaml"],
  ["win32", "C:\\Work\\App", "\\\\?\\C:\\Work\\App\\a.cs", "a.cs"],
  ["win32", "C:\\Work\\App", "D:\\Work\\App\\a.cs", undefined],
  ["win32", "C:\\Work\\App", "C:\\Work\\App2\\a.cs", undefined],
  ["win32", "C:\\", "C:\\a.cs", "a.cs"],
  ["darwin", "/Users/ada/App", "/users/ada/app/A.cs", "A.cs"],
  ["linux", "/srv/App", "/srv/app/A.cs", undefined],
  ["linux", "/srv/App", "/srv/App/../other/A.cs", undefined],
  ["linux", "/srv/App", "/srv/App/", "."],
  ["linux", "/srv/App", "A.cs", undefined],
] as const)("on %s, from %s, %s is %s", (platform, root, absolute, relative) => {
  expect(relativeInside(root, absolute, platform)).toBe(relative);
});
