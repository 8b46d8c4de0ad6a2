// Chooses which controls of a picture get their refs, and where each label hides the least.
import type { LocatedControl } from "../model/pictures.ts";
import { subtreeEnd } from "../tree.ts";
import type { Area, Canvas } from "./canvas.ts";

const CONTAINERS = new Set(["group", "list", "grid", "tree", "tabs", "menu", "calendar"]);
/** Less than this is the edge of something that is scrolled away. */
const MIN_SIDE = 4;
/** What a pixel under a label costs, where an edge of the content costs 1. */
const COST = { label: 50, otherControl: 0.04, outside: 0.01 };

/** Plain text is read in the picture itself, and a container is known by what is in it. */
export function worthLabelling(controls: LocatedControl[]): LocatedControl[] {
  const nodes = controls.map(({ node }) => node);
  return controls.filter(({ node, area }, index) => {
    if (!area || Math.min(area.width, area.height) < MIN_SIDE) return false;
    if (node.role === "window" || node.role === "popup") return false;
    if (node.role === "text") return node.automationId !== undefined;
    return !CONTAINERS.has(node.role) || subtreeEnd(nodes, index) === index + 1;
  });
}

export interface Label {
  ref: string;
  area: Area;
}

/** Outlines each control, and puts its ref against the outline in the same colour. */
export function drawLabels(canvas: Canvas, labels: Label[]): void {
  const taken: Area[] = [];
  // A small control has the fewest good places, so it chooses first.
  const placed = labels
    .map((label, colour) => ({ ...label, colour }))
    .sort((a, b) => a.area.width * a.area.height - b.area.width * b.area.height)
    .map((label) => {
      const others = labels.map(({ area }) => area).filter((area) => overlap(area, label.area) < sizeOf(label.area));
      const costs = placesAround(label.area, canvas.measure(label.ref), canvas).map((place) => ({
        place,
        cost:
          canvas.edgesIn(place) +
          COST.label * totalOverlap(place, taken) +
          COST.otherControl * totalOverlap(place, others) +
          COST.outside * (sizeOf(place) - overlap(place, label.area)),
      }));
      const { place } = costs.reduce((best, next) => (next.cost < best.cost ? next : best));
      taken.push(place);
      return { ...label, place };
    });
  for (const { area, colour } of placed) canvas.outline(area, colour);
  for (const { place, ref, colour } of placed) canvas.write(ref, place, colour);
}

/** Places within the area, corners first, and places against it from without. Each is moved into the picture. */
function placesAround(area: Area, size: Pick<Area, "width" | "height">, canvas: Canvas): Area[] {
  const along = (start: number, room: number, shares: number[]): number[] =>
    shares.map((share) => start + Math.round(room * share));
  const columns = along(area.x, area.width - size.width, [0, 1, 0.85, 0.7, 0.5, 0.25]);
  const rows = along(area.y, area.height - size.height, [0, 1, 0.5]);
  const grid = (xs: number[], ys: number[]): Area[] =>
    ys.flatMap((y) =>
      xs.map((x) => ({
        x: Math.max(0, Math.min(x, canvas.width - size.width)),
        y: Math.max(0, Math.min(y, canvas.height - size.height)),
        ...size,
      })),
    );
  return [
    ...grid(columns, [...rows, area.y - size.height, area.y + area.height]),
    ...grid([area.x - size.width, area.x + area.width], rows),
  ];
}

const sizeOf = ({ width, height }: Area): number => width * height;

function overlap(a: Area, b: Area): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

const totalOverlap = (area: Area, others: Area[]): number =>
  others.reduce((sum, other) => sum + overlap(area, other), 0);
