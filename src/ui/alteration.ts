import type { Job } from "../base/job.ts";
import { count, excerpt } from "../base/text.ts";
import type { LiveUi } from "./live-ui.ts";
import type { Alteration } from "./model/trying.ts";

/**
 * What `try_property` has done to the app, through this server or any other. The app is altered while `tries` is above
 * 0, and what it shows then proves nothing about its source. A frozen app answers too.
 */
export async function alterationOf(ui: LiveUi, job: Job): Promise<Alteration | undefined> {
  return (await ui.backend.ask("info", {}, job)).alteration;
}

export function describeAlteration({ tries, withdrawnFor }: Alteration): string {
  return withdrawnFor === undefined
    ? `app altered by ${count(tries, "try", "tries")} (try_property)`
    : `all tries were reset, because layout or drawing threw ${excerpt(withdrawnFor, 80)}`;
}
