// A Faults app for one test alone, since the test freezes or ends it.
import type { Connection } from "../../scripts/mcp-client.ts";
import { type FaultsVariant, faultsDll, faultsFolder, markerOf } from "./builds.ts";
import { serve, tempWorkspace } from "./running-apps.ts";

export const MAX_ANSWER_BYTES = 1_500;

export async function serveFaults(variant: FaultsVariant, env: Record<string, string> = {}): Promise<Connection> {
  return serve(await tempWorkspace(), [faultsDll(variant)], { workspace: faultsFolder, env });
}

export const launchOf = (variant: FaultsVariant, name: string): Record<string, unknown> => ({
  path: faultsDll(variant),
  args: [name, "--headless"],
});

export const fixIn = (folder: string, id: string): string => markerOf(folder, id, faultsFolder);

/** The heading of `problems` under which a text stands, and the problem that holds it. */
export function problemWith(answer: string, text: string): { heading: string; problem: string } | undefined {
  for (const section of answer.split(/\n(?=[A-Z][\w ]+:\n)/)) {
    const [heading = "", ...problems] = section.split(/\n(?=- |hash )/);
    const problem = problems.find((each) => each.startsWith("- ") && each.includes(text));
    if (problem) return { heading, problem };
  }
  return undefined;
}
