import { Apps } from "../apps/apps.ts";
import type { Settings } from "../base/settings.ts";
import { CodeIndex } from "../code/code-index.ts";
import { Grants } from "../trust/grants.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Tool } from "./tool.ts";

/** What lives as long as the server and is shared by its calls. */
export interface Services {
  readonly tools: readonly Tool[];
  readonly workspace: Workspace;
  readonly code: CodeIndex;
  readonly grants: Grants;
  readonly apps: Apps;
}

export function createServices(settings: Settings, tools: readonly Tool[]): Services {
  const workspace = new Workspace(settings);
  const grants = new Grants(settings);
  return { tools, workspace, grants, code: new CodeIndex(workspace), apps: new Apps(workspace, grants) };
}
