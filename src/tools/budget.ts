import { SightlineError } from "../base/errors.ts";
import { formatNumber } from "../base/text.ts";

/** VS Code moves larger results to a file, and some clients cut at the maximum. */
export const DEFAULT_ANSWER_BYTES = 8_000;
export const MAX_ANSWER_BYTES = 20_000;
export const MIN_ANSWER_BYTES = 500;

const FIRST_GUESS = 128;

export interface Presenter<Data> {
  /** Pure: the text says nothing that the data does not hold. */
  format(data: Data): string;
  /** How an answer that is too long gets shorter. The pipeline finds the most items that fit. */
  trim?: {
    count(data: Data): number;
    /** The first `amount` items, with a note of what was left out and which call gets it. */
    keep(data: Data, amount: number): Data;
  };
  /** A budget that the tool's own arguments ask for. `maxBytes` wins over it. */
  budget?(data: Data): number | undefined;
}

export interface Presentation {
  format?: "text" | "json" | undefined;
  maxBytes?: number | undefined;
}

/** Something that happened before the call, and that opens its answer. In JSON it is `earlier`. */
export interface Preface {
  data: unknown;
  lines: string[];
}

export function present<Data>(data: Data, presenter: Presenter<Data>, wanted: Presentation, preface?: Preface): string {
  const render = (shown: Data): string =>
    wanted.format === "json"
      ? JSON.stringify(preface ? { earlier: preface.data, ...shown } : shown)
      : [...(preface?.lines ?? []), presenter.format(shown)].join("\n");
  const budget = Math.min(wanted.maxBytes ?? presenter.budget?.(data) ?? DEFAULT_ANSWER_BYTES, MAX_ANSWER_BYTES);
  const fits = (text: string): boolean => Buffer.byteLength(text) <= budget;

  const { trim } = presenter;
  const total = trim?.count(data) ?? 0;
  const page = (amount: number): string => render(trim && amount < total ? trim.keep(data, amount) : data);
  // Doubling finds a size that is too large without ever rendering much more than the budget holds.
  let tooMany = Math.min(total, FIRST_GUESS);
  for (let text = page(tooMany); fits(text) || (tooMany < total && tooMany * 2 >= total); text = page(tooMany)) {
    if (tooMany === total) return text;
    tooMany = Math.min(total, tooMany * 2);
  }
  let best = page(0);
  for (let low = 1, high = tooMany - 1; low <= high; ) {
    const amount = (low + high) >> 1;
    const text = page(amount);
    if (fits(text)) [best, low] = [text, amount + 1];
    else high = amount - 1;
  }
  if (fits(best)) return best;
  if (wanted.format !== "json") return cutText(best, budget);
  const reason = `The JSON answer does not fit in ${formatNumber(budget)} bytes.`;
  throw new SightlineError("limit_exceeded", reason, 'Raise maxBytes, ask for less, or use format "text".');
}

/** The last resort, for text with no items left to drop. */
export function cutText(text: string, budget: number): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= budget) return text;
  const note = `\n… cut: the whole answer has ${formatNumber(bytes.length)} bytes. Ask for less.`;
  // Decoding as a stream holds back a character that the cut would split.
  return new TextDecoder().decode(bytes.subarray(0, budget - Buffer.byteLength(note)), { stream: true }) + note;
}
