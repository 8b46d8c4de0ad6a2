// Turns a caller's words into what a back end is asked. All of a call's steps are checked before any is done.
import { SightlineError } from "../../base/errors.ts";
import { formatNumber, quote } from "../../base/text.ts";
import { requireControl } from "../live-ui.ts";
import type { Action, ActParams } from "../model/acting.ts";
import { type ControlQuery, namesControl } from "../query.ts";
import { parseChord, parseModifiers } from "./keys.ts";

const MAX_TYPED_LENGTH = 10_000;
const MAX_TYPED_BREAKS = 200;
const MAX_NOTCHES = 100;
const DEFAULT_NOTCHES = 3;
const MAX_MENU_DEPTH = 20;

export interface Step extends ControlQuery {
  action: Action;
  value?: string | undefined;
  modifiers?: string[] | undefined;
  baseVersion?: number | undefined;
}

export interface Request {
  /** Undefined for input that goes to the window in front. */
  query: ControlQuery | undefined;
  params: Omit<ActParams, "id">;
  /** The ref at which a drag ends. */
  destination?: string | undefined;
}

/** The environment variables that the person has allowed. */
export interface Variables {
  names: readonly string[];
  /** Throws for any other. */
  read(name: string): string;
}

type Parsed = Partial<ActParams> & Pick<Request, "destination">;

const WITHOUT_CONTROL: Action[] = ["key", "type", "menu", "scroll", "command"];
const WITH_MODIFIERS: Action[] = ["click", "double_click", "right_click", "hover", "wheel", "drag", "select", "key"];
const WITH_VERSION: Action[] = ["set_value", "type", "key"];

const NUMBER = String.raw`-?\d{1,6}(?:\.\d+)?`;
const POINT = new RegExp(String.raw`^(${NUMBER})\s*,\s*(${NUMBER})$`);
const DRAG = new RegExp(String.raw`^(\[?e\d+\]?)?\s*(?:(${NUMBER})\s*,\s*(${NUMBER}))?$`);
const DIRECTION = new RegExp(String.raw`^(up|down|left|right)?\s*(${NUMBER})?\s*(%)?$`);

export function parseStep(
  { action, value, modifiers = [], baseVersion, ...query }: Step,
  variables: Variables,
): Request {
  const isTargeted = namesControl(query) || !WITHOUT_CONTROL.includes(action);
  if (isTargeted) requireControl(query);
  if (modifiers.length > 0 && !WITH_MODIFIERS.includes(action))
    throw invalid(`${action} takes no modifiers.`, `They go with ${WITH_MODIFIERS.join(", ")}.`);
  if (baseVersion !== undefined && !(WITH_VERSION.includes(action) && isTargeted))
    throw invalid("baseVersion is for a text box that is named.", `It goes with ${WITH_VERSION.join(", ")}.`);

  const { destination, ...params }: Parsed =
    action === "key" ? parseChord(needed(action, value, "Enter"), modifiers) : parseValue(action, value, variables);
  return {
    query: isTargeted ? query : undefined,
    params: { action, baseVersion, modifiers: parseModifiers(modifiers), ...params },
    destination,
  };
}

function parseValue(action: Action, value: string | undefined, variables: Variables): Parsed {
  switch (action) {
    case "set_value":
    case "type":
      return parseText(action, needed(action, value, "Ada"), variables);
    case "click":
    case "double_click":
    case "right_click":
    case "hover": {
      if (value === undefined) return {};
      const [, x, y] = POINT.exec(value.trim()) ?? badValue(action, value, 'no value, or a point "x,y" in the control');
      return { x: Number(x), y: Number(y) };
    }
    case "drag": {
      const [whole, destination, x = 0, y = 0] = DRAG.exec(needed(action, value, "e12").trim()) ?? [];
      if (!whole) badValue(action, value, 'a ref, an offset "dx,dy", or both as in "e12 0,8"');
      return { destination, x: Number(x), y: Number(y) };
    }
    case "wheel":
      return parseWheel(value ?? "down");
    case "scroll":
      return parseScroll(value ?? "down");
    case "toggle":
      return value === undefined ? {} : { state: parseState(value) };
    case "select":
    case "scroll_to":
      return value === undefined ? {} : parseRow(action, value);
    case "menu":
      if (needed(action, value, "File > Open").split(/[>/]/).length > MAX_MENU_DEPTH)
        throw new SightlineError("limit_exceeded", `A menu path has at most ${MAX_MENU_DEPTH} parts.`, "Shorten it.");
      return { value };
    case "command":
      return { value };
    default:
      return value === undefined ? {} : badValue(action, value, "no value");
  }
}

function parseText(action: "set_value" | "type", value: string, variables: Variables): Parsed {
  const [, variable] = /^\$\{env:([^}]*)\}$/.exec(value) ?? [];
  if (variable !== undefined) return { value: variables.read(variable), secret: true };
  // Other text of this shape may be meant as it stands, as in an editor.
  if (variables.names.some((name) => value.includes(`\${env:${name}}`)))
    throw invalid("A variable must be the whole value.", "Remove the text and spaces round it.");
  if (/\p{Cs}/u.test(value)) throw invalid("The value holds half of a surrogate pair.", "Send whole characters.");
  if (action === "set_value") return { value };
  if (value === "") throw invalid("type needs some text.", 'set_value with "" clears a field.');
  if (value.length > MAX_TYPED_LENGTH || value.split(/[\n\t]/).length > MAX_TYPED_BREAKS + 1) {
    const reason = `type takes at most ${formatNumber(MAX_TYPED_LENGTH)} characters and ${MAX_TYPED_BREAKS} line breaks and tabs.`;
    throw new SightlineError("limit_exceeded", reason, "Use set_value for longer text.");
  }
  return { value };
}

export function parseState(value: string): NonNullable<ActParams["state"]> {
  const word = value.trim().toLowerCase();
  if (["on", "true", "checked"].includes(word)) return "checked";
  if (["off", "false", "unchecked"].includes(word)) return "unchecked";
  return word === "mixed" ? word : badValue("toggle", value, "on, off or mixed");
}

function parseRow(action: Action, value: string): Pick<ActParams, "value" | "row"> {
  const text = value.trim();
  if (text === "") badValue(action, value, "a row's text or number");
  const [, only, digits] = /^(#)?(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})$/.exec(text) ?? [];
  return { value: only ? undefined : text, row: digits === undefined ? undefined : Number(digits.replaceAll(",", "")) };
}

function parseWheel(value: string): Parsed {
  const [whole, direction = "down", amount = DEFAULT_NOTCHES, percent] =
    DIRECTION.exec(value.trim().toLowerCase()) ?? [];
  const notches = Number(amount);
  if (!whole || percent || !Number.isInteger(notches) || notches === 0 || Math.abs(notches) > MAX_NOTCHES)
    badValue("wheel", value, `up, down, left or right, and 1 to ${MAX_NOTCHES} notches, as in "down 5"`);
  return along(direction, notches);
}

function parseScroll(value: string): Parsed {
  const written = value.trim().toLowerCase();
  const ends = new Map(Object.entries({ top: "0%", start: "0%", bottom: "100%", end: "100%" }));
  const [whole, direction = "down", amount = 1, percent] = DIRECTION.exec(ends.get(written) ?? written) ?? [];
  if (!whole || (percent && !(/\d/.test(whole) && Number(amount) >= 0 && Number(amount) <= 100)))
    badValue("scroll", value, 'up, down, left or right and a number of pages; top or bottom; "50%" or "right 50%"');
  if (!percent) return along(direction, Number(amount));
  return { [direction === "left" || direction === "right" ? "x" : "y"]: Number(amount), percent: true };
}

function along(direction: string, amount: number): Parsed {
  const signed = direction === "up" || direction === "left" ? -amount : amount;
  return direction === "left" || direction === "right" ? { x: signed } : { y: signed };
}

function needed(action: Action, value: string | undefined, example: string): string {
  if (value === undefined) throw invalid(`${action} needs a value.`, `Give one such as "${example}".`);
  return value;
}

function badValue(action: Action, value: string | undefined, expected: string): never {
  throw invalid(`${action} cannot take ${quote(value ?? "", 40)}.`, `It takes ${expected}.`);
}

function invalid(reason: string, nextStep: string): SightlineError {
  return new SightlineError("invalid_argument", reason, nextStep);
}
