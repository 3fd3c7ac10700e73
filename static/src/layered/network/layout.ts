// Where the diagram's neurons, edges and labels go. Each labelled edge runs through its own
// label, and labels are stacked in a column, so that none can overlap.
import type { Size } from "../../figures/Figure";
import { spread } from "../../figures/spread";
import { following } from "../../run/store";
import { presenting } from "../../shell/preferences";
import type { Spot } from "../current";

/** The height of the layers' controls, which give their room to the picture for an audience. */
export const controlsHeight = () => (presenting.value || following.value ? 0 : 52);
const LINE = 14;

type LabelStyle = "full" | "stacked" | "line" | "value";
/** Fullest first, each with the least distance between layers that leaves its edges room. */
const LABELS: [LabelStyle, Size, number][] = [
  ["full", { width: 128, height: 35 }, 270],
  ["stacked", { width: 66, height: 31 }, 146],
  ["line", { width: 116, height: 16 }, 260],
  ["value", { width: 60, height: 16 }, 140],
];
// More labels or neurons than these in a column say less, unless there is plenty of room.
const FEW_LABELS = 4;
const FEW_NEURONS = 2;
// Labels may touch their neighbours if they were asked for, or if a textbook exercise needs them.
const SQUEEZE = 34;
// Between layers nearer than this, so many labels would hide the edges.
const [MANY_LABELS, REACH_FOR_MANY] = [6, 190];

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
  const header = controlsHeight();
  const room = height - header;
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
    const fit = (space: number) => Math.floor((pitch - Math.min(widest, 30) - space) / LINE);
    const roomy = size <= FEW_NEURONS || fit(36) >= wanted;
    const lines = Math.max(0, Math.min(roomy ? wanted : Math.min(wanted, 2), fit(8)));
    const tile = Math.min(widest, pitch - lines * LINE - (lines > 1 ? 11 : 7));
    const top = header + (room - pitch * size) / 2 - ([0, 0, 0, 1, 2, 1][lines] * LINE) / 2;
    const lift = lines === 1 ? LINE / 2 : 0;
    const ys = Array.from({ length: size }, (_, i) => top + pitch * (i + 0.5) + lift);
    return { x: left + gap * index, ys, tile, lines };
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
  const header = controlsHeight();
  const room = size.height - header;
  const all = to.ys.flatMap((_, neuron) => from.ys.map((_, source) => ({ layer, neuron, source })));
  const styleFor = (count: number, slack: number) =>
    LABELS.find(
      ([style, { height }, reach]) =>
        (height + (count <= FEW_LABELS ? 3 : style === "value" ? 12 : 26)) * count <= room &&
        Math.max(reach, count > MANY_LABELS ? REACH_FOR_MANY : 0) <= to.x - from.x + slack,
    );
  const shallow = to.x - from.x > size.width / 3;
  const squeeze = shallow ? SQUEEZE : 0;
  const labelled = styleFor(all.length, squeeze)
    ? all
    : all.filter(({ neuron }) => neuron === chosen);
  const [style, box] = styleFor(labelled.length, labelled === all ? squeeze : SQUEEZE) ?? [];
  const x = (x1 + x2) / 2;
  const middle = ({ neuron, source }: Edge["spot"]) => (from.ys[source] + to.ys[neuron]) / 2;
  const stacked = labelled.toSorted((a, b) => middle(a) - middle(b) || a.neuron - b.neuron);
  const pitch = Math.min(room / stacked.length, (box?.height ?? 0) + 12);
  const ys = spread(stacked.map(middle), pitch, header + pitch / 2, size.height - pitch / 2);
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
