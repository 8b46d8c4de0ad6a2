import chardet from "chardet";
import iconv from "iconv-lite";
import { SightlineError } from "../base/errors.ts";
import { quote } from "../base/text.ts";

/** chardet takes over half a second for each megabyte, so it sees no more of a file than this. */
const SAMPLE_BYTES = 1024 * 1024;

/** What chardet gives valid UTF-8 with up to three characters beyond ASCII. English prose can score more as Latin-1. */
const VALID_UTF8 = 80;

export function detectEncoding(bytes: Buffer): string {
  const matches = chardet.analyse(bytes.subarray(0, SAMPLE_BYTES));
  return (
    (matches.find(({ name, confidence }) => name === "UTF-8" && confidence >= VALID_UTF8) ?? matches[0])?.name ??
    "UTF-8"
  );
}

export function decode(path: string, bytes: Buffer, encoding: string): string {
  if (!iconv.encodingExists(encoding)) {
    const reason = `The encoding of ${quote(path)}, ${quote(encoding, 40)}, is not one that can be read.`;
    throw new SightlineError("unsupported_capability", reason, "Name another with --encoding GLOB=NAME.");
  }
  return iconv.decode(bytes, encoding);
}
