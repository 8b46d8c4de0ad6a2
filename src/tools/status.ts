import { z } from "zod";
import { agentAvailability } from "../apps/agent-files.ts";
import { SightlineError } from "../base/errors.ts";
import { version } from "../base/installation.ts";
import { printable, quote } from "../base/text.ts";
import { type ListedTool, listTool } from "./listing.ts";
import { type Probe, probeMachine } from "./probes.ts";
import { defineTool, type Tool } from "./tool.ts";

interface Status {
  version: string;
  pid: number;
  root: string;
  appTools: ReturnType<typeof agentAvailability>;
  grants: string[];
  apps: { handle: string; name: string; pid?: number | undefined; state: string }[];
  probes?: Probe[] | undefined;
  tool?: ListedTool | undefined;
}

export const status: Tool = defineTool({
  name: "status",
  description: "This server's version, root, grants and open apps, and whether the app tools can work.",
  readOnly: true,
  input: {
    deep: z.boolean().optional().describe("Also probe .NET, git, ripgrep and the display"),
    tool: z.string().optional().describe("Also give this tool's schema"),
  },
  async run({ deep, tool }, call): Promise<Status> {
    const schema = tool === undefined ? undefined : schemaOf(tool, call.tools);
    return {
      version,
      pid: process.pid,
      root: call.workspace.root,
      appTools: agentAvailability(),
      grants: await call.grants.describe(),
      apps: call.apps.list(),
      probes: deep ? await probeMachine(call) : undefined,
      tool: schema,
    };
  },
  format,
});

function schemaOf(name: string, tools: readonly Tool[]): ListedTool {
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return listTool(tool);
  const names = tools.map((known) => known.name).join(", ");
  throw new SightlineError("not_found", `There is no tool ${quote(name, 60)}.`, `Use one of: ${names}.`);
}

function format({ version, pid, root, appTools, grants, apps, probes = [], tool }: Status): string {
  const openApps = apps.map((app) => [`${app.handle} ${app.name}`, app.pid && `pid ${app.pid}`, app.state]);
  return [
    `sightline ${version} · pid ${pid}`,
    `root: ${root}`,
    `app tools: ${appTools.available ? "ready" : `unavailable. ${appTools.reason} ${appTools.nextStep}`}`,
    ...section("grants", grants),
    ...section(
      "apps",
      openApps.map((parts) => parts.filter(Boolean).join(" · ")),
    ),
    ...probes.map(({ name, found, detail }) => `${name}: ${found ? detail : `missing (${detail})`}`),
    ...(tool ? [`tool ${tool.name}: ${tool.description}`, `  ${JSON.stringify(tool.inputSchema)}`] : []),
  ]
    .map(printable)
    .join("\n");
}

function section(title: string, items: string[]): string[] {
  return items.length === 0 ? [`${title}: none`] : [`${title}:`, ...items.map((item) => `  ${item}`)];
}
