import { z } from "zod";
import type { Tool } from "./tool.ts";

export type PropertySchema = {
  type: string;
  description?: string;
  enum?: string[];
  items?: PropertySchema;
};

export type ListedTool = {
  name: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, PropertySchema>; required?: string[] };
  annotations: { readOnlyHint: boolean };
};

/** Keywords that some client rejects or drops. The server still enforces them. */
const UNPORTABLE = new Set([
  "$schema",
  "additionalProperties",
  "default",
  "exclusiveMinimum",
  "maxItems",
  "maxLength",
  "maximum",
  "minItems",
  "minLength",
  "minimum",
  "pattern",
]);

export function listTool({ name, description, schema, readOnly }: Tool): ListedTool {
  const inputSchema = JSON.stringify(z.toJSONSchema(schema, { io: "input" }), (key, value) => {
    if (UNPORTABLE.has(key) && !value?.type) return undefined;
    return key === "type" && value === "integer" ? "number" : value;
  });
  return { name, description, inputSchema: JSON.parse(inputSchema), annotations: { readOnlyHint: readOnly } };
}
