import { listFiles } from "./files/list-files.ts";
import { read } from "./files/read.ts";
import { search } from "./files/search.ts";
import { status } from "./status.ts";
import type { Tool } from "./tool.ts";

/** Every tool, in the order that clients and the reference page list them. */
export const catalog: readonly Tool[] = [status, listFiles, search, read];
