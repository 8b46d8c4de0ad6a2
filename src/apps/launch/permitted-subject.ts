import { resolve } from "node:path";
import { SightlineError } from "../../base/errors.ts";
import { quote } from "../../base/text.ts";
import { consentRequired, type FindOutput, type Grants } from "../../trust/grants.ts";
import { locate, type Subject, subjectAt } from "../../trust/subject.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The app that a caller's path names, and the grant that lets it be launched. */
export async function permittedSubject(
  input: string,
  workspace: Workspace,
  grants: Grants,
  findOutput: FindOutput,
): Promise<{ subject: Subject; grant: Subject }> {
  const written = resolve(workspace.root, input.replaceAll("\\", "/"));
  // Windows offers the user's credentials to any share that is so much as looked at.
  const isStrangeShare = written.startsWith("\\\\") && workspace.relativeOf(written) === undefined;
  const canonical = isStrangeShare && !grants.names(written) ? undefined : await locate(written);

  if (canonical && workspace.relativeOf(canonical) !== undefined) {
    const subject = await subjectAt((await workspace.resolve(canonical)).absolute, input);
    const grant = await grants.covering(subject, findOutput);
    if (!grant) throw consentRequired(subject, subject.kind === "project" ? "build and start" : "start");
    return { subject, grant };
  }

  const subject = canonical && (await subjectAt(canonical, input).catch(() => undefined));
  const grant = subject && (await grants.covering(subject, findOutput));
  if (subject && grant) return { subject, grant };

  // The answer must not tell what exists outside the workspace.
  if (!canonical) await workspace.resolve(input).catch(rethrowUnlessOutside);
  throw new SightlineError(
    "path_not_allowed",
    `${quote(input)} is not an app in the workspace, and no grant names it.`,
    "Use a path in the workspace, or ask the user to restart the server with --allow-app for this one.",
  );
}

function rethrowUnlessOutside(error: unknown): void {
  if (!(error instanceof SightlineError && error.code === "path_not_allowed")) throw error;
}
