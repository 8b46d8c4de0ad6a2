import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/base/installation.ts";
import { lineOf } from "../support/builds.ts";
import { expectLink } from "../support/case-window.ts";

test("the demo finds out why Save is disabled, and then saves", { timeout: 300_000 }, async () => {
  const { stdout } = await execa(process.execPath, ["--import", "tsx", "scripts/demo.ts"], { cwd: packageRoot });
  expectLink(stdout, "guard", lineOf("samples/Orders.Avalonia/ViewModels/OrderViewModel.cs", "bool CanSave()"));
  expect(stdout).toContain("disabled -> enabled");
  expect(stdout).toContain("Password = <secret>");
  expect(stdout).toContain("Saved for Ada");
  expect(stdout).toMatch(/shows "Total: 0.00", but Total is \d/);
  expect(
    stdout
      .slice(stdout.indexOf("> problems"))
      .split(/\n[A-Z][\w ]+:\n/)[1]
      ?.match(/^- /gm),
  ).toHaveLength(4);
});
