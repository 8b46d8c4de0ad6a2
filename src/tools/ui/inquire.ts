import { checkBuild } from "../../diagnose/build-check.ts";
import { Inquiry } from "../../diagnose/inquiry.ts";
import type { LiveUi } from "../../ui/live-ui.ts";
import type { Call } from "../tool.ts";

/** Opens a call's question about an app, with its build checked against the source. `values` is the tool's argument. */
export async function inquire(ui: LiveUi, call: Call, values?: boolean): Promise<Inquiry> {
  const build = await checkBuild(ui, call.workspace, call);
  return new Inquiry(ui, call.code, build, call, values || ui.options.showValues);
}
