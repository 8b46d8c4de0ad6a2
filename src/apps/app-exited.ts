import type { Exit } from "../base/children.ts";
import { SightlineError } from "../base/errors.ts";
import { excerpt, printable, quote } from "../base/text.ts";
import type { Crash } from "./discovery.ts";

export const MAX_CRASH_LINES = 12;

export interface Ending {
  name: string;
  /** Known only for a process that this server started. */
  exit?: Exit | undefined;
  crash?: Crash | undefined;
  /** Lines of the app's stderr that cannot hold its data. */
  stderr?: string[];
  nextStep: string;
}

export function appExited({ name, exit, crash, stderr = [], nextStep }: Ending): SightlineError {
  const status = exit?.signal ? ` on ${exit.signal}` : exit ? ` with code ${exit.code}` : "";
  const cause = crash ? ` after an unhandled ${excerpt(crash.type)}: ${quote(crash.message, 300)}` : "";
  const lines = (crash?.frames ?? stderr).slice(0, MAX_CRASH_LINES).map((line) => excerpt(line, 300));
  return new SightlineError("app_exited", `${printable(name)} exited${status}${cause}.`, nextStep, lines);
}
