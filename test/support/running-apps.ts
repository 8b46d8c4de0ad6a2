// Servers and app processes for tests of launch and attach. Each one ends with the test that started it.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cp, readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, onTestFinished, type TestContext } from "vitest";
import { type Connection, connect, type ServerOptions } from "../../scripts/mcp-client.ts";
import { processes } from "../../src/apps/processes/table.ts";
import { casesDll, casesProject, runsAllLanes } from "./builds.ts";
import { type Files, makeWorkspace, type TempWorkspace } from "./server.ts";

export const cases: string = casesDll("12");
export const LIFECYCLE: string[] = ["Lifecycle", "--headless"];
export const PATIENCE = { timeout: 60_000, interval: 50 };

export async function tempWorkspace(files: Files = {}): Promise<TempWorkspace> {
  const workspace = await makeWorkspace(files);
  onTestFinished(workspace.remove);
  return workspace;
}

/** Servers on one workspace share its state folder. */
export async function serve(
  { root, home }: TempWorkspace,
  grants: string[] = [casesProject],
  options: Partial<ServerOptions> = {},
): Promise<Connection> {
  const flags = grants.flatMap((path) => ["--allow-app", path]);
  const server = await connect({ workspace: root, flags, ...options, env: { SIGHTLINE_HOME: home, ...options.env } });
  onTestFinished(server.close);
  return server;
}

export interface OpenedApp {
  app: string;
  pid: number;
  text: string;
}

export async function open(server: Connection, tool: string, args: Record<string, unknown>): Promise<OpenedApp> {
  const text = await server.ask(tool, args);
  const [, app = "", pid] = /^app (\w+) .*?pid (\d+)/.exec(text) ?? [];
  expect(pid, text).toBeDefined();
  return { app, pid: Number(pid), text };
}

export function launchCases(server: Connection, more: Record<string, unknown> = {}): Promise<OpenedApp> {
  return open(server, "launch", { path: cases, args: LIFECYCLE, ...more });
}

/** The text of a call that must fail. */
export async function refusal(server: Connection, tool: string, args: Record<string, unknown>): Promise<string> {
  const { text, isError } = await server.call(tool, args);
  expect(isError, text).toBe(true);
  return text;
}

/** Clicks the counter, which shows that the app is alive and the connection works. */
export async function expectCount(server: Connection, app: string, count: number): Promise<void> {
  await server.ask("act", { app, id: "Counter", action: "click" });
  expect(await server.ask("snapshot", { app, id: "CountText" })).toContain(`Count: ${count}`);
}

/** Starts a program as a user would, outside any server. */
export function startByHand(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
): ChildProcess & { pid: number } {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: "ignore" });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    // SIGTERM lets the runtime remove its diagnostics socket; the timer is for an app that cannot heed it.
    child.kill();
    const timer = setTimeout(() => child.kill("SIGKILL"), 2_000);
    await exited.finally(() => clearTimeout(timer));
  });
  return child as ChildProcess & { pid: number };
}

export function startCases(dll: string = cases, env: NodeJS.ProcessEnv = {}): ChildProcess & { pid: number } {
  return startByHand("dotnet", [dll, ...LIFECYCLE], env);
}

/** A copy of the built Cases app that a test may alter. Returns its dll. */
export async function copyCases(folder: string): Promise<string> {
  await cp(dirname(cases), folder, { recursive: true });
  return join(folder, "Cases.dll");
}

export async function isAlive(pid: number): Promise<boolean> {
  return (await processes.find(pid)) !== undefined;
}

export async function descendantsOf(ancestor: number): Promise<number[]> {
  const all = await processes.all();
  const below = (parent: number): number[] =>
    all.filter(({ parentPid }) => parentPid === parent).flatMap(({ pid }) => [pid, ...below(pid)]);
  return below(ancestor);
}

export async function expectToEnd(pids: number[]): Promise<void> {
  expect(pids).not.toHaveLength(0);
  for (const pid of pids) await expect.poll(() => isAlive(pid), PATIENCE).toBe(false);
}

/** The folders of the discovery entries. */
export async function entriesIn({ home }: TempWorkspace): Promise<string[]> {
  const names = await readdir(join(home, "agents")).catch(() => []);
  return names.map((name) => join(home, "agents", name));
}

export async function requestOf(entry: string): Promise<{ address: string; token: string; agentBuild: string }> {
  return JSON.parse(await readFile(join(entry, "request.json"), "utf8"));
}

export const hasXvfb = (): boolean => process.platform === "linux" && !spawnSync("Xvfb", ["-help"]).error;

/** Skips a test whose lane this machine lacks, unless every lane is required. */
export function needs({ skip }: TestContext, present: boolean, what: string): void {
  if (!present && runsAllLanes) throw new Error(`This lane needs ${what}.`);
  skip(!present, `needs ${what}`);
}
