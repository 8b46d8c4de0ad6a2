import { SightlineError } from "../../base/errors.ts";
import type { Job } from "../../base/job.ts";
import { quote } from "../../base/text.ts";
import { type Control, describeControl, mentionControl } from "../../ui/control.ts";
import type { LiveUi } from "../../ui/live-ui.ts";
import type { Tree, TreeKind, UiNode } from "../../ui/model/nodes.ts";
import { type ControlQuery, hasCriteria } from "../../ui/query.ts";

/** What is at a point, besides the tree that leads down to the control that is hit. */
export interface PointView {
  x: number;
  y: number;
  window: Control;
  hit?: Control | undefined;
  beneath: Control[];
  missed: Control[];
  modal?: Control | undefined;
  dismisses?: true | undefined;
}

interface PointQuery extends ControlQuery {
  tree?: TreeKind | undefined;
  values?: boolean | undefined;
}

export async function lookAt(
  ui: LiveUi,
  point: string,
  query: PointQuery,
  job: Job,
): Promise<Tree & { point: PointView }> {
  const [, first, second] = /^\s*(-?\d{1,9}(?:\.\d+)?)\s*,\s*(-?\d{1,9}(?:\.\d+)?)\s*$/.exec(point) ?? [];
  if (second === undefined) {
    throw new SightlineError(
      "invalid_argument",
      `${quote(point, 60)} is not a point.`,
      'Give "x,y", such as "120,40".',
    );
  }
  if (hasCriteria(query)) {
    const nextStep = "Drop the query; ref or within may name the window or popup.";
    throw new SightlineError("invalid_argument", "point cannot be combined with a query.", nextStep);
  }
  const [x, y] = [Number(first), Number(second)];
  const top = query.ref ?? query.within;
  const within = top === undefined ? undefined : ui.refs.idOf(top);
  const found = await ui.backend.ask("hit", { x, y, tree: query.tree ?? "semantic", within }, job);
  const show = (node: UiNode): Control => ui.show(node, query.values);
  const { width, height } = found.area;
  if (x < 0 || y < 0 || x >= width || y >= height) {
    const reason = `${x},${y} is outside ${mentionControl(show(found.window))}, which is ${width}x${height}.`;
    throw new SightlineError(
      "invalid_argument",
      reason,
      "Count from its top left, or name another window with within.",
    );
  }
  const hit = found.lineage.at(-1);
  return {
    nodes: hit ? found.lineage : [found.window],
    point: {
      x,
      y,
      window: show(found.window),
      hit: hit && show(hit),
      beneath: found.beneath.map(show),
      missed: found.missed.map(show),
      modal: found.modal && show(found.modal),
      dismisses: found.dismisses,
    },
  };
}

export function formatPoint({ x, y, hit, beneath, missed, modal, dismisses }: PointView): string[] {
  return [
    `A pointer at ${x},${y} hits ${hit ? mentionControl(hit) : "nothing"}.`,
    ...beneath.map((control) => `  beneath it: ${describeControl(control, true)}`),
    ...missed.map((control) => `  passes through: ${describeControl(control, true)}`),
    ...(modal ? [`The modal ${mentionControl(modal)} keeps input from this window.`] : []),
    ...(dismisses ? ["A click there would first close an open popup."] : []),
  ];
}
