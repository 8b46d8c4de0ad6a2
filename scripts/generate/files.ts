import { renderAgentProtocol } from "./agent-protocol.ts";
import { renderToolReference } from "./tool-reference.ts";

/** Committed files that derive from the source. A test fails when one is stale. */
export const generatedFiles: Record<string, () => string> = {
  "docs/tools.md": renderToolReference,
  "dotnet/Sightline.Agent/Protocol/Messages.g.cs": renderAgentProtocol,
};
