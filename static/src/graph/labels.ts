// Where the links' labels go, so that each can be read and told from its neighbours.
import type { Size } from "../figures/Figure";
import { lengthOf, type Point, pointsOf, type Route } from "./geometry";

/** A box round a point. */
export interface Patch extends Size {
  at: Point;
}
type Label = Size & { route: Route };

const SHARES = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1];
const GAP = 3;
const ARROWHEAD = { width: 12, height: 12 };
/** As so many square pixels of overlap. */
const COSTS = { crossing: 50, aside: 90 };

function overlap(a: Patch, b: Patch): number {
  const [across, down] = (["width", "height"] as const).map((side, axis) =>
    Math.max(0, (a[side] + b[side]) / 2 + GAP - Math.abs(a.at[axis] - b.at[axis])),
  );
  return across * down;
}

const covers = ({ at, width, height }: Patch, [x, y]: Point) =>
  Math.abs(x - at[0]) < width / 2 + GAP && Math.abs(y - at[1]) < height / 2 + GAP;

/** Each goes where it hides least: on its link, or beside one that is too short to hold it. */
export function labelPlaces(labels: Label[], used: Patch[]): Point[] {
  const taken = [...used, ...labels.map(({ route }) => ({ at: route(0.98), ...ARROWHEAD }))];
  const lines = labels.map(({ route }) => pointsOf(route));
  const lengths = labels.map(({ route }) => lengthOf(route));
  const places: Point[] = [];
  // Short links have the fewest places to choose from, so they go first.
  for (const index of [...labels.keys()].sort((a, b) => lengths[a] - lengths[b])) {
    const { route, width, height } = labels[index];
    const [x, y] = route(0.5);
    const beside = [-1, 1].flatMap((side): Point[] => [
      [x + side * (width / 2 + GAP), y],
      [x, y + side * (height / 2 + GAP)],
    ]);
    const spots = [...SHARES.map(route), ...(lengths[index] < 2 * width ? beside : [])];
    const costs = spots.map((at, rank) => {
      const patch = { at, width, height };
      const crossed = lines.filter((line, i) => i !== index && line.some((p) => covers(patch, p)));
      const hidden = taken.reduce((sum, other) => sum + overlap(patch, other), 0);
      return hidden + COSTS.crossing * crossed.length + (rank < SHARES.length ? rank : COSTS.aside);
    });
    places[index] = spots[costs.indexOf(Math.min(...costs))];
    taken.push({ at: places[index], width, height });
  }
  return places;
}
