import type { Job } from "../../base/job.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { readAuthored, XAML_GLOBS } from "../sources.ts";
import type { XamlElement, XamlFile } from "./model.ts";
import { xamlOf } from "./parser.ts";

export async function findResource(
  workspace: Workspace,
  key: string,
  job: Job,
): Promise<{ file: XamlFile; element: XamlElement }[]> {
  const { files } = await readAuthored(
    workspace,
    await workspace.filesContaining(`Key="${key}"`, XAML_GLOBS, job),
    job,
  );
  const hasKey = ({ attributes }: XamlElement): boolean =>
    attributes.some(({ name, value }) => name.endsWith(":Key") && value === key);
  return files.map(xamlOf).flatMap((file) => file.elements.filter(hasKey).map((element) => ({ file, element })));
}
