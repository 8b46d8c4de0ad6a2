import { SightlineError } from "../../base/errors.ts";
import { count, quote } from "../../base/text.ts";
import { isCSharp, isXaml } from "../../code/sources.ts";
import { linesOf } from "../../workspace/text-files.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Report } from "../report.ts";
import { reachOfCode } from "./csharp.ts";
import { groupUses, type Reach, Search } from "./uses.ts";
import { elementOnLine, reachOfElement } from "./xaml.ts";

/** The live controls that depend on "path:line" or "path:line:column". */
export async function traceLine(inquiry: Inquiry, workspace: Workspace, at: string): Promise<Report> {
  const { path, line, column } = await resolveLine(workspace, at);
  const search = new Search(inquiry);
  const { subject, uses, searched, aside } = isXaml(path)
    ? await reachOfXaml(search, path, line, column)
    : await reachOfCode(search, path, line);

  const controls = new Set(uses.map(({ node }) => node.id)).size;
  const isDormant = uses.every(({ label }) => label === "inactive");
  const verb = isDormant ? "could depend" : controls === 1 ? "depends" : "depend";
  const sentences = [
    controls > 0 ? `${count(controls, "live control")} ${verb} on ${subject}.` : `Nothing live depends on ${subject}.`,
    aside,
    controls === 0 && searched && `Searched ${count(search.elements, "element")}, hidden ones too: ${searched}.`,
    ...[...search.caveats].map((caveat) => `Incomplete: ${caveat}.`),
  ];
  return {
    summary: sentences.filter(Boolean).join(" "),
    links: await groupUses(inquiry, uses),
    build: inquiry.build.verdict,
  };
}

async function reachOfXaml(search: Search, path: string, line: number, column: number | undefined): Promise<Reach> {
  const file = await search.inquiry.code.xaml(path);
  const element = elementOnLine(file, line, column);
  if (!element) return { subject: "that line, which is in no element", uses: [], searched: "" };
  return reachOfElement(search, file, element);
}

async function resolveLine(workspace: Workspace, at: string): Promise<{ path: string; line: number; column?: number }> {
  const [, written, line, column] = /^(.+?):([1-9]\d*)(?::([1-9]\d*))?$/s.exec(at.trim()) ?? [];
  if (written === undefined) {
    const nextStep = "Give path:line or path:line:column, counting from 1.";
    throw new SightlineError("invalid_argument", `${quote(at)} is not a place in a file.`, nextStep);
  }
  const { path, text } = await workspace.readText(written);
  if (!isXaml(path) && !isCSharp(path)) {
    throw new SightlineError(
      "invalid_argument",
      `${quote(path)} is neither XAML nor C#.`,
      "Give a line in such a file.",
    );
  }
  const lines = linesOf(text).length;
  if (Number(line) > lines) {
    const reason = `${quote(path)} has ${count(lines, "line")}, so none is numbered ${line}.`;
    throw new SightlineError("invalid_argument", reason, "Give an earlier line.");
  }
  return { path, line: Number(line), column: column === undefined ? undefined : Number(column) };
}
