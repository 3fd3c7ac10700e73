// Lines on the plane, and the way back from a line to a neuron's weights.
import { scaleLinear } from "d3-scale";
import type { Scale } from "../../figures/Axes";
import type { Box } from "../../figures/Figure";

export type Point = [number, number];
/** a·x + b·y + c = 0 */
export type Line = [number, number, number];
export type Bounds = [Point, Point];

/** The one transform between the data and the screen. */
export interface Projection {
  box: Box;
  x: Scale;
  y: Scale;
  place: (point: number[]) => Point;
}

export function project(box: Box, [across, up]: Bounds): Projection {
  const x = scaleLinear(across, [box.x, box.x + box.width]);
  const y = scaleLinear(up, [box.y + box.height, box.y]);
  return { box, x, y, place: (point) => [x(point[0]), y(point[1])] };
}

/** Where a line enters and leaves the bounds; null if it misses them. */
export function clip(
  [a, b, c]: Line,
  [[left, right], [bottom, top]]: Bounds,
): [Point, Point] | null {
  const square = a * a + b * b;
  const [x, y] = [(-a * c) / square, (-b * c) / square];
  const stretch = (from: number, pace: number, low: number, high: number) => {
    if (pace === 0)
      return from >= low && from <= high ? [-Infinity, Infinity] : [Infinity, -Infinity];
    return [(low - from) / pace, (high - from) / pace].sort((p, q) => p - q);
  };
  const [across, up] = [stretch(x, -b, left, right), stretch(y, a, bottom, top)];
  const [enter, leave] = [Math.max(across[0], up[0]), Math.min(across[1], up[1])];
  if (!(enter < leave)) return null;
  return [
    [x - b * enter, y + a * enter],
    [x - b * leave, y + a * leave],
  ];
}

export function along([from, to]: [Point, Point], share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

export function shifted([a, b]: Line, [x, y]: Point): Line {
  return [a, b, -(a * x + b * y)];
}

/** The line from `from` to `to`, as steep as `like` and with the same side positive as in `clip`. */
export function through(from: Point, to: Point, like: Line): Line {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const factor = Math.hypot(like[0], like[1]) / (Math.hypot(dx, dy) || 1);
  return shifted([dy * factor, -dx * factor, 0], from);
}

/** With no offset to move, c stays: the least turn that takes the line through a point. */
export function turnedTo([a, b, c]: Line, [x, y]: Point): Line {
  const excess = (a * x + b * y + c) / (x * x + y * y || 1);
  const turned = [a - excess * x, b - excess * y];
  const factor = c === 0 ? Math.hypot(a, b) / (Math.hypot(...turned) || 1) : 1;
  return [turned[0] * factor, turned[1] * factor, c];
}

/** Round to about a hundredth of `size`, so that dragged numbers can be copied to paper. */
export function tidy(value: number, size: number): number {
  const grain = 10 ** (Math.round(Math.log10(size || 1)) - 2);
  return Number((Math.round(value / grain) * grain).toPrecision(10));
}
