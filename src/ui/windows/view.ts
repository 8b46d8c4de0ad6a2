import { type Control, mentionControl } from "../control.ts";
import type { LiveUi } from "../live-ui.ts";
import type { WindowFacts } from "../model/windows.ts";

/** A window as answers show it. */
export interface WindowView extends Omit<WindowFacts, "node" | "owner" | "blockedBy"> {
  control: Control;
  owner: string | undefined;
  blockedBy: string | undefined;
}

export function viewOfWindow(ui: LiveUi, { node, owner, blockedBy, ...facts }: WindowFacts): WindowView {
  const refOf = (id: number | undefined): string | undefined => (id === undefined ? undefined : ui.refs.of(id));
  return { control: ui.show(node), ...facts, owner: refOf(owner), blockedBy: refOf(blockedBy) };
}

export function describeWindow(window: WindowView): string {
  const { control, x, y, width, height, scale, owner, blockedBy } = window;
  return [
    `${mentionControl(control)} at ${x},${y} ${width}x${height}`,
    scale !== 1 && `scale ${Math.round(scale * 100)}%`,
    window.state,
    window.active && "active",
    control.modal && "modal",
    control.hidden && "hidden",
    window.offscreen && "off every screen",
    window.forbids.includes("resize") && "fixed size",
    owner && `owner [${owner}]`,
    blockedBy && `behind modal [${blockedBy}]`,
  ]
    .filter(Boolean)
    .join(", ");
}
