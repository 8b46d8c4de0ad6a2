import { z } from "zod";

const MAX_QUERY_LENGTH = 1_000;

const text = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().min(1).max(MAX_QUERY_LENGTH).optional().describe(description);

/** The arguments that name an app and a control in it. They stand in many tools, so each word counts in the listing. */
export const controlInput = {
  app: z.string().describe("App handle"),
  ref: text("Such as e4"),
  id: text("Automation id or x:Name"),
  role: text("Role or type"),
  name: text("Whole name"),
  hasText: text("Part of its text"),
  class: text("Style class"),
  within: text("Ref to search in"),
};

export const valuesInput = z.boolean().optional().describe("Show field values of an app from outside the workspace");

/** Calls into one app take turns. */
export const perApp = { target: ({ app }: { app: string }): string => app };
