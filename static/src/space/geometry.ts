// Three dimensions, seen without perspective. The data's box becomes the cube from -1 to 1.
import type { Size } from "../figures/Figure";

export type Point = [number, number, number];
export type Span = [number, number];
export type Room = [Span, Span, Span];

export interface Turn {
  /** About the upright axis, and then down towards the floor, in radians. */
  round: number;
  tilt: number;
}

/** A point of the data, as across and down on screen, and its nearness to the eye. */
export type Projection = (point: Point) => Point;

/** With `fill`, the cube is stretched to suit a figure that is wide and low. */
export function projection(room: Room, turn: Turn, size: Size, fill = false): Projection {
  const [cos, sin] = [Math.cos(turn.round), Math.sin(turn.round)];
  const [upright, floor] = [Math.cos(turn.tilt), Math.sin(turn.tilt)];
  const wide = (size.width - 76) / (2 * Math.SQRT2);
  const tall = (size.height - 26) / (2 * (upright + Math.SQRT2 * Math.abs(floor)));
  const down = Math.max(1, Math.min(wide, tall));
  const across = fill ? Math.max(1, Math.min(wide, 2.4 * down)) : down;
  return (point) => {
    const [x, y, z] = room.map(([low, high], i) => (2 * (point[i] - low)) / (high - low) - 1);
    const away = x * sin + y * cos;
    return [
      size.width / 2 + across * (x * cos - y * sin),
      size.height / 2 - 8 - down * (z * upright + away * floor),
      z * floor - away * upright,
    ];
  };
}

export function edgesOf(room: Room): [Point, Point][] {
  const corner = (bits: number) => room.map((span, axis) => span[(bits >> axis) & 1]) as Point;
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
    [1, 2, 4]
      .filter((axis) => !(bits & axis))
      .map((axis): [Point, Point] => [corner(bits), corner(bits | axis)]),
  );
}

/** net = normal · point + constant */
export interface Plane {
  normal: Point;
  constant: number;
}

export function netAt({ normal, constant }: Plane, point: Point): number {
  return normal.reduce((sum, weight, axis) => sum + weight * point[axis], constant);
}

/** The corners, in order, of the part of a plane that is inside the room. */
export function section(plane: Plane, room: Room): Point[] {
  const corners = edgesOf(room).flatMap(([from, to]) => {
    const [a, b] = [netAt(plane, from), netAt(plane, to)];
    if (a < 0 === b < 0) return [];
    return [from.map((start, axis) => start + ((to[axis] - start) * a) / (a - b)) as Point];
  });
  const sizes = plane.normal.map(Math.abs);
  const facing = sizes.indexOf(Math.max(...sizes));
  const offCentre = (point: Point, axis: number) =>
    point[axis] - corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  const angle = (point: Point) =>
    Math.atan2(offCentre(point, (facing + 1) % 3), offCentre(point, (facing + 2) % 3));
  return corners.toSorted((a, b) => angle(a) - angle(b));
}

/** Whether the eye is on the side of the plane where net is positive. */
export function facesEye({ normal }: Plane, room: Room, project: Projection): boolean {
  const origin = room.map(([low]) => low) as Point;
  const gains = room.map(([low, high], axis) => {
    const nearer = project(origin.with(axis, high) as Point)[2] - project(origin)[2];
    return nearer * normal[axis] * (high - low);
  });
  return gains[0] + gains[1] + gains[2] > 0;
}
