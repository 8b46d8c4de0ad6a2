import { cp, mkdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { packageRoot } from "../src/base/installation.ts";
import { casesProject } from "./support/builds.ts";
import { cases, expectCount, launchCases, refusal, serve, tempWorkspace } from "./support/running-apps.ts";

/** What installing the tarball gives, with no registry: the files that npm packs, and only the runtime dependencies. */
async function install(folder: string): Promise<string> {
  // Some versions of npm run `prepare` whatever they are told, which would rewrite dist/ under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(await readFile(join(packageRoot, "package.json"), "utf8"));
  const source = join(folder, "source");
  for (const name of ["dist", ".gitignore"]) await cp(join(packageRoot, name), join(source, name), { recursive: true });
  await writeFile(join(source, "package.json"), JSON.stringify(manifest));
  const { stdout } = await execa("npm", ["pack", "--dry-run", "--json"], { cwd: source });

  const installed = join(folder, "node_modules", manifest.name);
  for (const { path } of JSON.parse(stdout)[0].files) await cp(join(source, path), join(installed, path));
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(folder, "node_modules", name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(join(packageRoot, "node_modules", name), link, "junction");
  }
  return join(installed, manifest.bin.sightline);
}

it("runs from its package, and without the agent still reads code and says what is missing", async () => {
  const workspace = await tempWorkspace({ "A.cs": "class A { void Needle() {} }" });
  const entry = await install(workspace.outside);
  const whole = await serve(workspace, [casesProject], { entry });
  await expectCount(whole, (await launchCases(whole)).app, 1);
  await whole.close();

  await rm(join(dirname(entry), "agent"), { recursive: true, maxRetries: 5 });
  const partial = await serve(workspace, [casesProject], { entry, env: { PATH: workspace.root } });
  expect(await partial.ask("search", { query: "Needle" })).toContain("A.Needle");
  const missing = /^error unsupported_capability: .*agent was not built.*Install the \.NET SDK/;
  expect(await refusal(partial, "launch", { path: cases })).toMatch(missing);
  expect(await refusal(partial, "attach", { pid: partial.pid })).toMatch(missing);
  expect(await partial.ask("apps")).toContain("agent was not built");
});
