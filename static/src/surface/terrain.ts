// Reading a grid of errors: its spans, heights between its points, and levels for contours.
import type { ErrorGrid } from "../generated/api";
import type { Span } from "../space/geometry";

export type Place = [number, number];
export type Bounds = [Span, Span];

/** What both views of the surface draw. */
export interface Terrain {
  grid: ErrorGrid;
  names: string[];
  /** The path up to the step on screen, which ends at the present weights; and what follows. */
  taken: Place[];
  ahead: Place[];
  startFrom: (place: Place) => void;
}

const LEVELS = 14;
const [RINGED_HOLLOWS, RING_HEIGHT] = [4, 0.003];

export function boundsOf({ x, y }: ErrorGrid): Bounds {
  return [x, y].map((values) => [values[0], values[values.length - 1]]) as Bounds;
}

export function zoomed(bounds: Bounds, factor: number, centre?: Place): Bounds {
  return bounds.map(([low, high], axis) => {
    const [middle, reach] = [centre?.[axis] ?? (low + high) / 2, (factor * (high - low)) / 2];
    return [middle - reach, middle + reach];
  }) as Bounds;
}

export function isInside(bounds: Bounds, place: Place): boolean {
  return bounds.every(([low, high], axis) => low <= place[axis] && place[axis] <= high);
}

export function heightAt(grid: ErrorGrid, place: Place): number {
  const last = grid.x.length - 1;
  const [[column, across], [row, up]] = boundsOf(grid).map(([low, high], axis) => {
    const position = Math.max(0, Math.min(1, (place[axis] - low) / (high - low))) * last;
    const cell = Math.min(Math.floor(position), last - 1);
    return [cell, position - cell];
  });
  const along = (errors: number[]) => errors[column] * (1 - across) + errors[column + 1] * across;
  return along(grid.errors[row]) * (1 - up) + along(grid.errors[row + 1]) * up;
}

export function heightSpan({ errors }: ErrorGrid): Span {
  const all = errors.flat();
  return [Math.min(...all), Math.max(...all)];
}

/** The errors at the lowest few inner points that lie below all those near them. */
function hollowsOf({ errors }: ErrorGrid): number[] {
  const near = <Item>(items: Item[], at: number) => items.slice(Math.max(0, at - 3), at + 4);
  const isInner = (at: number) => at > 0 && at < errors.length - 1;
  const isHollow = (row: number, column: number) =>
    isInner(row) &&
    isInner(column) &&
    near(errors, row)
      .flatMap((line) => near(line, column))
      .filter((error) => error <= errors[row][column]).length === 1;
  const hollows = errors.flatMap((line, row) => line.filter((_, column) => isHollow(row, column)));
  return hollows.sort((a, b) => a - b).slice(0, RINGED_HOLLOWS);
}

/** From the lowest error up, and closer together low down, where the minima are. */
export function levelsOf(grid: ErrorGrid): number[] {
  const [low, high] = heightSpan(grid);
  const levels = Array.from({ length: LEVELS }, (_, i) => low + (high - low) * (i / LEVELS) ** 1.6);
  // A shallow minimum would hide between two levels, so each gets a contour of its own.
  const rings = hollowsOf(grid).map((error) => error + RING_HEIGHT * (high - low));
  return [...new Set([...levels, ...rings])].sort((a, b) => a - b);
}

/** How strongly to colour an error, from 0 to 1; it undoes the spacing of the levels. */
export function shadeOf(error: number, [low, high]: Span): number {
  return 0.04 + 0.66 * ((error - low) / (high - low || 1)) ** (1 / 1.6);
}
