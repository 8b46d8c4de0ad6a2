import { isAscii } from "node:buffer";
import chardet from "chardet";
import iconv from "iconv-lite";
import { SightlineError } from "../base/errors.ts";
import { quote } from "../base/text.ts";

/** chardet takes most of a second for each megabyte, so it sees only this much of a file. */
const SAMPLE_BYTES = 2048;
/** More of the ASCII around it would outvote a short comment in another script. */
const CONTEXT_BYTES = 24;
const STRETCH = new RegExp(`[\\0\\x80-\\xff]+[^\\n\\x80-\\xff]{0,${CONTEXT_BYTES}}`, "g");
/** chardet is sure of UTF-8 only after four characters beyond ASCII, and a source file often has one. */
const SAMPLE_REPEATS = 4;

export function detectEncoding(bytes: Buffer): string {
  return chardet.detect(sampleOf(bytes)) ?? "UTF-8";
}

export function decode(path: string, bytes: Buffer, encoding: string): string {
  if (!iconv.encodingExists(encoding)) {
    const reason = `The encoding of ${quote(path)}, ${quote(encoding, 40)}, is not one that can be read.`;
    throw new SightlineError("unsupported_capability", reason, "Name another with --encoding GLOB=NAME.");
  }
  return iconv.decode(bytes, encoding);
}

/** ASCII reads the same in every candidate, so the sample is the stretches of a file that are not ASCII text. */
function sampleOf(bytes: Buffer): Buffer {
  if (isAscii(bytes) && !bytes.includes(0)) return Buffer.alloc(0);
  const whole = bytes.toString("latin1");
  let sample = "";
  let end = 0;
  for (const { index, 0: run } of whole.matchAll(STRETCH)) {
    if (sample.length >= SAMPLE_BYTES) break;
    sample += whole.slice(Math.max(end, index - CONTEXT_BYTES), index) + run;
    end = index + run.length;
  }
  const repeats = sample.length < SAMPLE_BYTES ? SAMPLE_REPEATS : 1;
  return Buffer.from(sample.slice(0, SAMPLE_BYTES).repeat(repeats), "latin1");
}
