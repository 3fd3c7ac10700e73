// Path data for weight vectors and maps, in the units of the drawing.
import { linePath } from "../figures/marks";

import type { Point } from "../layered/plane/geometry";

const HEAD_LENGTH = 9;
const HEAD_SPREAD = 0.42;

export function arrowPath([x0, y0]: Point, [x1, y1]: Point): string {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const length = Math.min(HEAD_LENGTH, Math.hypot(x1 - x0, y1 - y0));
  const barb = (turn: number): Point => [
    x1 - length * Math.cos(angle + turn),
    y1 - length * Math.sin(angle + turn),
  ];
  const tip: Point = [x1, y1];
  return linePath([[x0, y0], tip]) + linePath([barb(HEAD_SPREAD), tip, barb(-HEAD_SPREAD)]);
}

/** The neurons' numbers along each row and each column of a grid. A chain is one row. */
export function strands(size: number, columns: number | null): number[][] {
  const width = columns ?? size;
  const count = (length: number) => Array.from({ length }, (_, i) => i);
  const rows = count(size / width).map((row) => count(width).map((i) => row * width + i));
  const crossing = count(width).map((i) => rows.map((row) => row[i]));
  return [...rows, ...crossing].filter((strand) => strand.length > 1);
}

/** A vector's direction, anticlockwise from the first axis, from -180 to 180. */
export function degrees([x, y]: number[]): number {
  return (Math.atan2(y, x) * 180) / Math.PI;
}
