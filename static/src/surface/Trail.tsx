import { linePath } from "../figures/marks";
import type { Place, Terrain } from "./terrain";

type Props = Pick<Terrain, "taken" | "ahead"> & { onScreen: (place: Place) => Place };

/** The path that the two weights take: a ring at its start, and a dot where they are now. */
export function Trail({ taken, ahead, onScreen }: Props) {
  const points = taken.map(onScreen);
  const dot = ([cx, cy]: Place) => (Math.abs(cx) + Math.abs(cy) < 1e4 ? { cx, cy, r: 4.5 } : {});
  const now = points[points.length - 1];
  return (
    <g class="series trail">
      <path class="ahead" d={linePath([now, ...ahead.map(onScreen)])} />
      <path class="taken" d={linePath(points)} />
      <circle class="first" {...dot(points[0])} />
      <circle class="present" {...dot(now)} />
    </g>
  );
}
