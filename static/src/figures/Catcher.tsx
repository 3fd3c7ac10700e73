import type { ComponentProps } from "preact";
import type { Scale } from "./Axes";

const GRID_STEPS = 40;

/** An invisible area of a drawing that takes the pointer, the focus and the arrow keys. */
export function Catcher({ label, ...rect }: ComponentProps<"rect"> & { label: string }) {
  // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers must pass it the arrow keys
  return <rect role="application" tabindex={0} aria-label={label} {...rect} />;
}

/** Where a place goes when an arrow key takes it to the next round number on each axis. */
export function nudged(place: number[], move: [number, number], axes: Scale[]): [number, number] {
  const [across, up] = axes.map((scale, axis) => {
    const [ticks, from] = [scale.ticks(GRID_STEPS), place[axis]];
    if (move[axis] > 0) return ticks.find((tick) => tick > from) ?? from;
    return (move[axis] ? ticks.findLast((tick) => tick < from) : from) ?? from;
  });
  return [across, up];
}

/** The round numbers nearest to a place. */
export function snapped(place: number[], axes: Scale[]): [number, number] {
  const [across, up] = axes.map((scale, axis) => {
    const off = (tick: number) => Math.abs(tick - place[axis]);
    return scale.ticks(GRID_STEPS).reduce((best, tick) => (off(tick) < off(best) ? tick : best));
  });
  return [across, up];
}

/** Across and up. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
