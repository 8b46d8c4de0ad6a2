import { z } from "zod";
import { SightlineError } from "../../base/errors.ts";
import { count, quote } from "../../base/text.ts";
import { type Change, changesBetween, describeChange } from "../../ui/changes.ts";
import { SECRET } from "../../ui/control.ts";
import { Action, type ActOutcome } from "../../ui/model/operations.ts";
import { refusal } from "../../ui/obstacles.ts";
import { defineTool } from "../tool.ts";
import { controlInput, perApp } from "./app-tool.ts";

const MAX_VALUE_LENGTH = 1_000_000;

interface Acted extends Omit<ActOutcome, "obstacle"> {
  changes: Change[];
  omitted?: number;
}

export const act = defineTool({
  name: "act",
  description:
    "Use a control as a person would, and get what changed. " +
    "A covered, hidden or disabled control, or one behind a modal, is refused with the reason.",
  input: {
    ...controlInput,
    action: z.enum(Action.options).describe("set_value takes text, a number, yyyy-MM-dd or HH:mm"),
    value: z.string().max(MAX_VALUE_LENGTH).optional().describe("For set_value"),
  },
  readOnly: false,
  ...perApp,
  async run({ app, action, value, ...query }, call): Promise<Acted> {
    if ((action === "set_value") !== (value !== undefined)) {
      const reason = value === undefined ? "set_value needs a value." : `${action} takes no value.`;
      throw new SightlineError("invalid_argument", reason, 'Give value with set_value only; "" clears a field.');
    }
    const ui = call.apps.get(app).ui();
    const id = await ui.one(query, call);
    const before = await ui.backend.ask("walk", { tree: "semantic" }, call);
    const { obstacle, ...outcome } = await ui.backend.ask("act", { id, action, value }, call);
    if (obstacle) {
      const { element } = await ui.backend.ask("control", { id }, call);
      throw refusal(ui.show(element.node), obstacle, obstacle.by && ui.show(obstacle.by));
    }

    const after = await ui.backend.ask("walk", { tree: "semantic" }, call).catch((error: unknown) => {
      if (!(error instanceof SightlineError && error.code === "timeout")) throw error;
      const reason = "The action was done, and then the app stopped responding.";
      throw new SightlineError("outcome_unknown", reason, "Take a snapshot before repeating it.");
    });
    const changes = changesBetween(before.nodes, after.nodes, (node) => ui.show(node));
    // A secret looks the same before and after.
    if (action === "set_value" && after.nodes.some((node) => node.id === id && node.secret)) {
      changes.unshift({ kind: "changed", ref: ui.refs.of(id), what: [`value ${SECRET}`] });
    }
    return { changes, ...outcome };
  },
  format({ changes, omitted, scrolled, dismissed, committed, running, busy, threw }) {
    const lines = [
      threw && `The app's handler threw ${quote(threw, 400)}, which could have ended the app under real input.`,
      scrolled && "Scrolled it into view first.",
      ...changes.map(describeChange),
      omitted && `… ${count(omitted, "more change")}: take a snapshot`,
      dismissed && "The click closed an open popup, and may have done no more: repeat it if needed.",
      committed && "Its binding waits for lost focus, so the value was committed for it.",
      running && "Its command is still running: wait for the result.",
      busy && "The app has not gone idle, so more may follow.",
    ].filter(Boolean);
    return lines.length > 0 ? lines.join("\n") : "Done. Nothing has changed on screen so far.";
  },
  trim: {
    count: ({ changes }) => changes.length,
    keep: (acted, amount) => ({
      ...acted,
      changes: acted.changes.slice(0, amount),
      omitted: acted.changes.length - amount,
    }),
  },
});
