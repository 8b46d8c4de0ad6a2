import type { Markup, MarkupExtension } from "./model.ts";

/** Real markup nests three or four extensions deep. */
export const MAX_MARKUP_DEPTH = 32;

const SPACE = /\s*/y;
const TYPE_NAME = /[^\s,{}='"]+/y;
const ARGUMENT_NAME = /[\p{L}\p{N}_.:]+\s*=/uy;

/** Reads an attribute's value. Gives undefined for an extension that is malformed or nested too deeply. */
export function parseMarkup(value: string): Markup | undefined {
  if (value.startsWith("{}")) return value.slice(2);
  if (!value.startsWith("{")) return value;
  const reader = new MarkupReader(value.trimEnd());
  const extension = reader.extension(1);
  return reader.isAtEnd() ? extension : undefined;
}

class MarkupReader {
  private at = 0;

  constructor(private readonly text: string) {}

  isAtEnd(): boolean {
    return this.at >= this.text.length;
  }

  extension(depth: number): MarkupExtension | undefined {
    if (depth > MAX_MARKUP_DEPTH) return undefined;
    const start = this.at++;
    const name = this.match(TYPE_NAME);
    if (!name) return undefined;
    const positional: Markup[] = [];
    const named = new Map<string, Markup>();
    this.skip(",");
    while (!this.skip("}")) {
      const key = this.match(ARGUMENT_NAME)?.slice(0, -1).trimEnd();
      const value = this.value(depth);
      if (value === undefined) return undefined;
      if (key) named.set(key, value);
      else positional.push(value);
      if (!this.skip(",") && this.peek() !== "}") return undefined;
    }
    return { name, positional, named, source: this.text.slice(start, this.at) };
  }

  private value(depth: number): Markup | undefined {
    const first = this.peek();
    if (first === "'" || first === '"') return this.quoted(first);
    if (this.text.startsWith("{}", this.at)) {
      this.at += 2;
      return this.bare();
    }
    // A format item such as {0:N2} cannot be an extension, since no type's name starts with a digit.
    return first === "{" && !/\d/.test(this.text.charAt(this.at + 1)) ? this.extension(depth + 1) : this.bare();
  }

  private quoted(quote: string): string | undefined {
    const isEscaped = this.text.startsWith("{}", ++this.at);
    if (isEscaped) this.at += 2;
    let value = "";
    while (!this.isAtEnd()) {
      const character = this.text.charAt(this.at++);
      if (character === quote) return value;
      value += character === "\\" ? this.text.charAt(this.at++) : character;
    }
    return undefined;
  }

  /** Commas inside brackets belong to the value, as in `Cells[1,2]` and `{0:#,0}`. */
  private bare(): string | undefined {
    let value = "";
    let braces = 0;
    let brackets = 0;
    for (; !this.isAtEnd(); this.at++) {
      const character = this.text.charAt(this.at);
      if (braces === 0 && (character === "}" || (character === "," && brackets === 0))) return value.trim();
      if (character === "{") braces++;
      else if (character === "}") braces--;
      else if (character === "[" || character === "(") brackets++;
      else if (character === "]" || character === ")") brackets = Math.max(0, brackets - 1);
      value += character === "\\" ? this.text.charAt(++this.at) : character;
    }
    return undefined;
  }

  private peek(): string {
    SPACE.lastIndex = this.at;
    if (SPACE.test(this.text)) this.at = SPACE.lastIndex;
    return this.text.charAt(this.at);
  }

  private skip(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  private match(pattern: RegExp): string | undefined {
    this.peek();
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }
}
