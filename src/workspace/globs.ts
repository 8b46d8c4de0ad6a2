import picomatch from "picomatch";

export type PathTest = (path: string) => boolean;

/** A glob with no "/" matches a name at any depth, a leading "!" excludes, and letter case is ignored. */
export function globTest(globs: readonly string[]): PathTest {
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const unwanted = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const isWanted = wanted.length > 0 ? anyOf(wanted) : () => true;
  const isUnwanted = anyOf(unwanted);
  return (path) => isWanted(path) && !isUnwanted(path);
}

export function isGlob(text: string): boolean {
  return /^!|[*?[{]/.test(text);
}

function anyOf(globs: readonly string[]): PathTest {
  const patterns = globs
    .map((glob) => glob.replaceAll("\\", "/").replace(/\/$/, "/**"))
    .map((glob) => (glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`))
    // Folders such as "Forms (old)" are more common than groups in a glob.
    .map((glob) => glob.replace(/[()]/g, "\\$&"));
  const matches = picomatch(patterns, { dot: true, nocase: true, windows: false });
  return (path) => matches(path);
}
