import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Connection, connect, type ServerOptions } from "../../scripts/mcp-client.ts";

/** File contents by relative path. */
export type Files = Record<string, string | Buffer>;

export interface TempWorkspace {
  root: string;
  /** The folder that holds `root`, for files outside the workspace. */
  outside: string;
  /** For SIGHTLINE_HOME. */
  home: string;
  write(files: Files): Promise<void>;
  remove(): Promise<void>;
}

export interface TestServer extends Connection, TempWorkspace {
  /** The answer of a call with `format: "json"`. */
  json<Data>(tool: string, args?: Record<string, unknown>): Promise<Data>;
}

/** Its name has spaces, brackets, CJK and Cyrillic, so that every test also tries those. */
export async function makeWorkspace(files: Files = {}): Promise<TempWorkspace> {
  const outside = await realpath(await mkdtemp(join(tmpdir(), "sightline-")));
  const root = join(outside, "my 项目 [проект]");
  const write = async (more: Files): Promise<void> => {
    for (const [path, content] of Object.entries(more)) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), content);
    }
  };
  await mkdir(root);
  await write(files);
  const remove = (): Promise<void> => rm(outside, { recursive: true, force: true, maxRetries: 5 });
  return { root, outside, home: join(outside, "home 家"), write, remove };
}

/** A server on a new workspace of these files. `close` ends the server and removes the workspace. */
export async function startServer(files: Files = {}, options: Partial<ServerOptions> = {}): Promise<TestServer> {
  const workspace = await makeWorkspace(files);
  const env = { SIGHTLINE_HOME: workspace.home, ...options.env };
  const connection = await connect({ workspace: workspace.root, ...options, env });
  return {
    ...workspace,
    ...connection,
    json: async (tool, args) => JSON.parse(await connection.ask(tool, { ...args, format: "json" })),
    close: () => connection.close().finally(workspace.remove),
  };
}
