import chardet from "chardet";
import iconv from "iconv-lite";
import { SightlineError } from "../base/errors.ts";
import { quote } from "../base/text.ts";

/** chardet takes over half a second for each megabyte, so it sees no more of a file than this. */
const SAMPLE_BYTES = 1024 * 1024;

export function detectEncoding(bytes: Buffer): string {
  return chardet.detect(bytes.subarray(0, SAMPLE_BYTES)) ?? "UTF-8";
}

export function decode(path: string, bytes: Buffer, encoding: string): string {
  if (!iconv.encodingExists(encoding)) {
    const reason = `The encoding of ${quote(path)}, ${quote(encoding, 40)}, is not one that can be read.`;
    throw new SightlineError("unsupported_capability", reason, "Name another with --encoding GLOB=NAME.");
  }
  return iconv.decode(bytes, encoding);
}
