// Where the diagram's neurons, edges and labels go. Each labelled edge runs through its own
// label, and labels are stacked in a column, so that none can overlap.
import type { Size } from "../../figures/Figure";
import type { Spot } from "../current";

export const HEADER = 52;
const LINE = 14;

export type LabelStyle = "full" | "stacked" | "line";
const LABELS: [LabelStyle, Size][] = [
  ["full", { width: 128, height: 35 }],
  ["stacked", { width: 66, height: 31 }],
  ["line", { width: 116, height: 16 }],
];

export interface Column {
  x: number;
  ys: number[];
  tile: number;
  /** How many lines of text fit round each neuron. */
  lines: number;
}

export interface Edge {
  spot: Spot & { source: number };
  path: string;
  label?: Size & { x: number; y: number; style: LabelStyle };
}

export function layOutColumns(sizes: number[], { width, height }: Size): Column[] {
  const room = height - HEADER;
  const widest = Math.min(58, width / sizes.length / 2.6);
  const [first, last] = [
    Math.max(widest / 2, width > 500 ? 46 : 30),
    width - (width > 500 ? 66 : 36),
  ];
  const gap = Math.min((last - first) / (sizes.length - 1), 380);
  const left = (first + last - gap * (sizes.length - 1)) / 2;
  return sizes.map((size, index) => {
    const pitch = Math.min(room / size, 190);
    const wanted = index === 0 ? 1 : index === sizes.length - 1 && pitch > 140 ? 5 : 4;
    const lines = Math.max(
      0,
      Math.min(wanted, Math.floor((pitch - Math.min(widest, 34) - 8) / LINE)),
    );
    const tile = Math.min(widest, pitch - lines * LINE - 7);
    const top = HEADER + (room - pitch * size) / 2 - ([0, 0, 0, 1, 2, 1][lines] * LINE) / 2;
    const lift = lines === 1 ? LINE / 2 : 0;
    const ys = Array.from({ length: size }, (_, i) => top + pitch * (i + 0.5) + lift);
    return { x: left + gap * index, ys, tile, lines };
  });
}

/** The places nearest to the sorted `wanted` that are `pitch` apart, between two limits. */
function spread(wanted: number[], pitch: number, least: number, most: number): number[] {
  const slack = wanted.map((y, i) => y - i * pitch);
  return slack.map((_, i) => {
    const balanced = (Math.max(...slack.slice(0, i + 1)) + Math.min(...slack.slice(i))) / 2;
    return Math.max(least, Math.min(balanced, most - (wanted.length - 1) * pitch)) + i * pitch;
  });
}

/** The edges into one layer. If their labels do not all fit, only the chosen neuron's show. */
export function layOutEdges(
  layer: number,
  from: Column,
  to: Column,
  size: Size,
  chosen: number | null,
): Edge[] {
  const [x1, x2] = [from.x + from.tile / 2, to.x - to.tile / 2];
  const room = size.height - HEADER;
  const all = to.ys.flatMap((_, neuron) => from.ys.map((_, source) => ({ layer, neuron, source })));
  const styleFor = (count: number) =>
    LABELS.find(
      ([style, { width, height }]) =>
        (height + (style === "line" ? 10 : 3)) * count <= room &&
        width + (style === "stacked" ? 8 : 84) <= x2 - x1,
    );
  const labelled = styleFor(all.length) ? all : all.filter(({ neuron }) => neuron === chosen);
  const [style, box] = styleFor(labelled.length) ?? [];
  const x = (x1 + x2) / 2;
  const middle = ({ neuron, source }: Edge["spot"]) => (from.ys[source] + to.ys[neuron]) / 2;
  const stacked = labelled.toSorted((a, b) => middle(a) - middle(b) || a.neuron - b.neuron);
  const pitch = Math.min(room / stacked.length, (box?.height ?? 0) + 12);
  const ys = spread(stacked.map(middle), pitch, HEADER + pitch / 2, size.height - pitch / 2);
  return all.map((spot) => {
    const [y1, y2] = [from.ys[spot.source], to.ys[spot.neuron]];
    const y = ys[stacked.indexOf(spot)];
    if (!style || !box || y === undefined) {
      return { spot, path: `M${x1} ${y1}C${x} ${y1} ${x} ${y2} ${x2} ${y2}` };
    }
    const half = box.width / 2 - 6;
    const bend = (x - half - x1) / 2;
    const path = `M${x1} ${y1}C${x1 + bend} ${y1} ${x - half - bend} ${y} ${x - half} ${y}H${x + half}C${x + half + bend} ${y} ${x2 - bend} ${y2} ${x2} ${y2}`;
    return { spot, path, label: { ...box, x, y, style } };
  });
}
