// From drawn shapes to the threshold layers that enclose them: lines, then ANDs, then an OR.
import type { Layer, Network } from "../generated/api";
import type { Point } from "../layered/plane/geometry";

/** Inside is where weights · point ≥ threshold. */
interface Side {
  weights: number[];
  threshold: number;
}
type Designed = Pick<Layer, "size" | "transfer" | "weights" | "offsets">;

const tidy = (value: number) => Number(value.toPrecision(12)) + 0;

function turnsLeft([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): boolean {
  return tidy((bx - ax) * (cy - ay)) > tidy((by - ay) * (cx - ax));
}

/** The smallest convex shape round the corners, anticlockwise (Andrew's monotone chain). */
export function convexHull(corners: Point[]): Point[] {
  const half = (ordered: Point[]) => {
    const chain: Point[] = [];
    for (const corner of ordered) {
      while (
        chain.length > 1 &&
        !turnsLeft(chain[chain.length - 2], chain[chain.length - 1], corner)
      )
        chain.pop();
      chain.push(corner);
    }
    return chain.slice(0, -1);
  };
  const sorted = [...corners].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half([...sorted].reverse())];
}

function sidesOf(hull: Point[]): Side[] {
  return hull.map(([x, y], i) => {
    const [nextX, nextY] = hull[(i + 1) % hull.length];
    const weights = [tidy(y - nextY), tidy(nextX - x)];
    return { weights, threshold: tidy(weights[0] * x + weights[1] * y) };
  });
}

/** Fires when at least so many of the chosen inputs do. `low` is what a quiet input gives. */
function gate(chosen: boolean[], needed: number, low: number): Side {
  const count = chosen.filter(Boolean).length;
  return { weights: chosen.map(Number), threshold: count * low + (needed - 0.5) * (1 - low) };
}

/** Layers whose output is high inside any of the convex shapes. */
export function enclosingLayers(
  hulls: Point[][],
  transfer: "step" | "sign",
  offset: Exclude<Network["offset"], "none">,
): Designed[] {
  const low = transfer === "sign" ? -1 : 0;
  const owners = hulls.flatMap((hull, piece) => hull.map(() => piece));
  const ands = hulls.map((hull, piece) =>
    gate(
      owners.map((owner) => owner === piece),
      hull.length,
      low,
    ),
  );
  const or = gate(
    hulls.map(() => true),
    1,
    low,
  );
  return [hulls.flatMap(sidesOf), ands, ...(hulls.length > 1 ? [[or]] : [])].map((neurons) => ({
    size: neurons.length,
    transfer,
    weights: neurons.map(({ weights }) => weights),
    offsets: neurons.map(({ threshold }) => (offset === "bias" ? 0 - threshold : threshold)),
  }));
}
