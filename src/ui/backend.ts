import type { Job } from "../base/job.ts";
import type { Operation, Params, Result } from "./model/operations.ts";

/** A way into a running app. It maps and acts; refs, queries, diffs and wording are shared above it. */
export interface Backend {
  ask<Name extends Operation>(operation: Name, params: Params<Name>, job: Job): Promise<Result<Name>>;
}
