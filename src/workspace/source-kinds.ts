import { globTest, type PathTest } from "./globs.ts";

/** Files that should be text, so that one which looks binary is worth a second look and a mention. */
export const SOURCE_GLOB =
  "*.{axaml,c,config,cpp,cs,cshtml,csproj,css,csv,fs,h,html,ini,js,json,md,props,ps1,py,razor,rc,reg,resx,sln,sql,targets,ts,txt,vb,xaml,xml,yaml,yml}";

export const isSource: PathTest = globTest([SOURCE_GLOB]);

/** A stray NUL does not make a source file binary. NULs side by side do, or in every other place as in unmarked UTF-16. */
export function isBinary(path: string, text: string): boolean {
  return isSource(path) ? /\0.?\0/s.test(text) : text.includes("\0");
}
