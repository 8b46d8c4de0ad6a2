import { z } from "zod";
import { checkBuild } from "../../diagnose/build-check.ts";
import { Inquiry } from "../../diagnose/inquiry.ts";
import { formatReport, type Report } from "../../diagnose/report.ts";
import { traceControl } from "../../diagnose/trace.ts";
import { defineTool } from "../tool.ts";
import { controlInput, perApp, valuesInput } from "./app-tool.ts";

export const trace = defineTool({
  name: "trace",
  description:
    "Why a control is disabled, hidden or shows what it does: the cause, then the chain from its XAML line " +
    "through binding, command and guard to the C# lines and their live values.",
  input: {
    ...controlInput,
    property: z.string().min(1).max(200).optional().describe("Such as Text or Grid.Row. Default: what is most wrong"),
    values: valuesInput,
  },
  readOnly: true,
  ...perApp,
  async run({ app, property, values, ...query }, call): Promise<Report> {
    const ui = call.apps.get(app).ui();
    const id = await ui.one(query, call);
    const build = await checkBuild(ui, call.workspace, call);
    return traceControl(new Inquiry(ui, call.code, build, call, values || ui.options.showValues), id, property);
  },
  format: formatReport,
  trim: {
    count: ({ links }) => links.length,
    keep: (report, amount) => ({
      ...report,
      links: report.links.slice(0, amount),
      omitted: report.links.length - amount,
    }),
  },
});
