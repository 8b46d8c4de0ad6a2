import { MAX_ANCESTORS, selfAndAncestors } from "./elements.ts";
import { compareOrder, type Evidence } from "./likeness.ts";
import type { SoughtAncestor, XamlElement, XamlFile } from "./model.ts";

/** Elements that hold controls without being their ancestors in the running app. */
const NOT_A_CONTROL = /(Template|Flyout|Dictionary)$|^(Setter|Styles?|ControlTheme|Application)$/;
/** Controls that the framework puts between a declared parent and its child. */
const GENERATED = /(Item|Presenter|Row|Cell|Root|Host)$/;

const IN_LIVE_VIEW = 4;
const IN_OTHER_VIEW = -4;
/** The cost of a live ancestor that the XAML does not declare. Above a template or a resource, some are expected. */
const GAP = 1.5;
const EXPECTED_GAP = 0.1;

interface DeclaredAncestor {
  element: XamlElement;
  /** What a live control costs that stands between this and the level below, where the XAML declares none. */
  gapCost: number;
}

/** How well the elements above `element` line up with the live control's ancestors. */
export function compareAncestry(
  file: XamlFile,
  element: XamlElement,
  ancestors: readonly SoughtAncestor[],
): Evidence[] {
  if (!element.parent || ancestors.length === 0) return [];
  const declared = declaredAncestors(element);
  const isLiveView = ancestors.some(({ className }) => className === file.className);
  const isView = file.className !== undefined && declared.at(-1)?.element === file.root;
  const points =
    align(file, declared, ancestors.slice(0, MAX_ANCESTORS)) + (isLiveView ? IN_LIVE_VIEW : isView ? IN_OTHER_VIEW : 0);
  return [{ points, ...(points > 0 && { matched: "ancestry" }) }];
}

function declaredAncestors(element: XamlElement): DeclaredAncestor[] {
  const declared: DeclaredAncestor[] = [];
  let gapCost = GAP;
  for (const { parent, via } of selfAndAncestors(element)) {
    if (!parent) break;
    if (via || NOT_A_CONTROL.test(parent.type)) gapCost = EXPECTED_GAP;
    if (NOT_A_CONTROL.test(parent.type)) continue;
    declared.push({ element: parent, gapCost });
    gapCost = GAP;
  }
  return declared;
}

/**
 * The best pairing of the two chains, in order, where whatever is left unpaired costs points. Live ancestors above the
 * file's root are free. A pair earns little by itself, or a deep element would beat a shallow one that fits as well.
 */
function align(file: XamlFile, declared: readonly DeclaredAncestor[], live: readonly SoughtAncestor[]): number {
  const NONE = Number.NEGATIVE_INFINITY;
  // Entry `i` is the best score so far that has used up the nearest `i` live ancestors.
  let best = [0, ...live.map(() => NONE)];
  for (const { element, gapCost } of declared) {
    for (const [index, { type }] of live.entries()) {
      const skipped = (best[index] ?? NONE) - (GENERATED.test(type) ? EXPECTED_GAP : gapCost);
      best[index + 1] = Math.max(best[index + 1] ?? NONE, skipped);
    }
    // A tab's content is shown by the TabControl, so the TabItem is not among its visual ancestors.
    const absence = element.type === "TabItem" ? 0.2 : 2;
    const before = best;
    best = before.map((score, index) => {
      const ancestor = live[index - 1];
      return Math.max(
        score - absence,
        ancestor ? (before[index - 1] ?? NONE) + pairing(file, element, ancestor) : NONE,
      );
    });
  }
  return Math.max(...best);
}

function pairing(file: XamlFile, element: XamlElement, live: SoughtAncestor): number {
  const isRoot = element === file.root;
  if (element.type !== live.type && !(isRoot && file.className === live.className)) return Number.NEGATIVE_INFINITY;
  if (isRoot) return 0.2;
  const name = element.name === live.name ? (live.name ? 2 : 0) : -2;
  const order = compareOrder(element, live.order).map(({ points, matched }) => (matched ? 0.3 : Math.min(points, 0)));
  return 0.2 + name + (order[0] ?? 0);
}
