import type { Tool } from "./tool.ts";

/** Every tool, in the order that clients and the reference page list them. */
export const catalog: readonly Tool[] = [];
