import { SightlineError } from "../../base/errors.ts";
import { quote } from "../../base/text.ts";
import { Modifier } from "../model/acting.ts";

const NAMED = [
  ...["Enter", "Tab", "Escape", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown"],
  ...["Up", "Down", "Left", "Right", "Menu", "Alt"],
];
const FUNCTION_KEYS = Array.from({ length: 24 }, (_, index) => `F${index + 1}`);

const KEYS = new Map<string, string>([
  ...[...NAMED, ...FUNCTION_KEYS].map((name): [string, string] => [name.toLowerCase(), name]),
  ...["Up", "Down", "Left", "Right"].map((name): [string, string] => [`arrow${name.toLowerCase()}`, name]),
  ...Object.entries({ space: " ", plus: "+", return: "Enter", esc: "Escape", del: "Delete" }),
]);

const MODIFIERS = new Map<string, Modifier>([
  ...Modifier.options.map((name): [string, Modifier] => [name, name]),
  ["control", "ctrl"],
  ["cmd", "meta"],
  ["win", "meta"],
]);

/** Each item is one modifier, or several joined by "+". */
export function parseModifiers(written: readonly string[]): Modifier[] {
  const names = written.flatMap((item) => item.split(/[+, ]+/)).filter(Boolean);
  const modifiers = names.map((name) => {
    const modifier = MODIFIERS.get(name.toLowerCase());
    if (modifier) return modifier;
    const nextStep = `Use ${Modifier.options.join(", ")}.`;
    throw new SightlineError("invalid_argument", `${quote(name, 40)} is not a modifier.`, nextStep);
  });
  return [...new Set(modifiers)];
}

/** "Enter", "a" or "Ctrl+Shift+S". A character comes out in lower case. */
export function parseChord(chord: string, held: readonly string[]): { value: string; modifiers: Modifier[] } {
  const [, prefix = "", name = ""] = /^((?:\w+\+)*)(.+)$/su.exec(chord) ?? [];
  const isCharacter = /^\P{C}$/u.test(name);
  const value = isCharacter ? name.toLowerCase() : KEYS.get(name.toLowerCase());
  if (value === undefined) {
    const nextStep = `Use one character, Space, ${NAMED.join(", ")} or F1 to F24, after any of Ctrl+, Shift+, Alt+ and Meta+. For text, use type.`;
    throw new SightlineError("invalid_argument", `${quote(chord, 40)} is not a key.`, nextStep);
  }
  const modifiers = parseModifiers([prefix, ...held]);
  // In "Ctrl+S" the capital is only how the key is written.
  return { value, modifiers: isCharacter && name !== value && modifiers.length === 0 ? ["shift"] : modifiers };
}
