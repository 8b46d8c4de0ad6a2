import { SightlineError } from "../base/errors.ts";
import { excerpt } from "../base/text.ts";
import { type Control, mentionControl } from "./control.ts";
import type { Obstacle } from "./model/operations.ts";

/** Why an action was not done. `by` is the control that the obstacle names. */
export function refusal(target: Control, obstacle: Obstacle, by: Control | undefined): SightlineError {
  const subject = mentionControl(target);
  const other = by ? mentionControl(by) : "another control";
  const askWhy = `trace with ref ${target.ref} says why.`;
  const blocked = (reason: string, nextStep: string): SightlineError =>
    new SightlineError("not_actionable", `${subject} ${reason}.`, nextStep);

  switch (obstacle.kind) {
    case "disabled":
      return blocked("is disabled", askWhy);
    case "hidden":
      return blocked("is hidden", askWhy);
    case "modal":
      return blocked(`is behind the modal ${other}`, "Answer or close that window first.");
    case "covered":
      return blocked(`is covered by ${other}`, "Close or move what covers it.");
    case "unreachable":
      return blocked(
        by ? `does not get the click, which lands on ${other}` : "has no part on screen that a pointer could hit",
        "Check its size, Background and IsHitTestVisible with trace.",
      );
    case "read_only":
      return blocked("is read-only", `trace with ref ${target.ref} and property IsReadOnly says why.`);
    case "no_value":
      return blocked("has no value that can be set", "Use click for buttons, check boxes, lists and their items.");
    case "bad_value":
      return new SightlineError(
        "invalid_argument",
        `${subject} takes ${excerpt(obstacle.expected ?? "")}.`,
        "Give such a value.",
      );
  }
}
