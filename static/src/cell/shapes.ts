// The outline of the drawn neuron, in a box of WIDTH by HEIGHT.
import { circlePath, linePath } from "../figures/marks";

export type Point = [number, number];
export const [WIDTH, HEIGHT] = [440, 420];
export const SOMA: Point = [172, 172];

const along = ([x, y]: Point, degrees: number, length: number): Point => [
  x + length * Math.cos((degrees * Math.PI) / 180),
  y + length * Math.sin((degrees * Math.PI) / 180),
];
const samples = (count: number) => Array.from({ length: count + 1 }, (_, i) => i / count);

/** A limb that curves by `turn` degrees and narrows quickly, then slowly. */
function limb(from: Point, heading: number, turn: number, length: number, widths: Point) {
  const sides: [Point[], Point[]] = [[], []];
  let end = from;
  for (const share of samples(12)) {
    const angle = heading + turn * share;
    if (share) end = along(end, angle, length / 12);
    const half = widths[1] + (widths[0] - widths[1]) * (1 - share) ** 2;
    sides[0].push(along(end, angle - 90, half));
    sides[1].unshift(along(end, angle + 90, half));
  }
  const path = `${linePath(sides.flat())}z`;
  return { paths: [path, circlePath(...end, widths[1])], end, heading: heading + turn };
}

/** Irregular, but the same on every visit. From -1 to 1. */
const wobble = (key: number) => Math.sin(key * 12.9898 + 4.1);
const BRANCH_LENGTHS = [32, 23, 15];
const HALF_WIDTHS = [3.9, 2.4, 1.4, 0.5];

interface Tree {
  paths: string[];
  tips: { end: Point; heading: number }[];
}

function fork(from: Point, heading: number, depth: number, key: number): Tree {
  if (depth === BRANCH_LENGTHS.length) return { paths: [], tips: [{ end: from, heading }] };
  const trees = [-1, 1].map((side) => {
    const own = 2 * key + (side + 1) / 2;
    const length = BRANCH_LENGTHS[depth] * (1 + 0.28 * wobble(own));
    const widths: Point = [HALF_WIDTHS[depth], HALF_WIDTHS[depth + 1]];
    const spread = side * (31 + 7 * wobble(own + 50));
    const branch = limb(
      from,
      heading + spread,
      -spread * 0.55 + 12 * wobble(own + 9),
      length,
      widths,
    );
    const rest = fork(branch.end, branch.heading, depth + 1, own);
    return { paths: [...branch.paths, ...rest.paths], tips: rest.tips };
  });
  return { paths: trees.flatMap((tree) => tree.paths), tips: trees.flatMap((tree) => tree.tips) };
}

// Each is a heading, a turn and a length.
const TRUNKS = [
  [200, -8, 66],
  [148, -10, 68],
  [250, 4, 62],
  [98, 8, 64],
  [304, -8, 66],
  [348, -14, 80],
].map(([heading, turn, length], index) => {
  const trunk = limb(SOMA, heading, turn, length, [31, HALF_WIDTHS[0]]);
  const tree = fork(trunk.end, trunk.heading, 0, index + 8);
  return { paths: [...trunk.paths, ...tree.paths], tips: tree.tips };
});

export const DENDRITES = TRUNKS.flatMap((trunk) => trunk.paths);
export const BODY = circlePath(...SOMA, 31);

/** For each synapse: its knob, just off a dendrite's tip, and the fibre that feeds it. */
export const SYNAPSE_SITES = TRUNKS.map(({ tips }) => {
  const reach = ({ end: [x, y] }: Tree["tips"][0]) => Math.hypot(x - SOMA[0], y - SOMA[1]);
  const [{ end, heading }] = [...tips].sort((a, b) => reach(b) - reach(a));
  const knob = along(end, heading, 12);
  return { knob, fibre: limb(knob, heading, 24, 30, [6.5, 0.8]).paths[0] };
});

const AXON_CONTROLS: Point[] = [
  [200, 198],
  [236, 232],
  [226, 330],
  [352, 340],
];

/** The point a share of the way along the axon. */
export function onAxon(share: number): Point {
  const rest = 1 - share;
  const weights = [rest ** 3, 3 * rest * rest * share, 3 * rest * share * share, share ** 3];
  const mix = (axis: number) => AXON_CONTROLS.reduce((sum, p, i) => sum + p[axis] * weights[i], 0);
  return [mix(0), mix(1)];
}

const stretch = (from: number, to: number) =>
  linePath(samples(20).map((share) => onAxon(from + (to - from) * share)));

export const HILLOCK = limb(SOMA, 40, 12, 62, [31, 3]).paths[0];
export const AXON = stretch(0, 1);
export const SHEATHS = [
  [0.25, 0.37],
  [0.47, 0.58],
  [0.675, 0.765],
  [0.84, 0.91],
].map(([from, to]) => stretch(from, to));
export const TERMINALS = [
  [-30, -28, 58],
  [-10, -8, 60],
  [14, 8, 58],
  [36, 30, 54],
].map(([heading, turn, length]) => limb(onAxon(1), heading, turn, length, [3, 1.3]));
