import { expect, test } from "vitest";
import { facesEye, netAt, type Plane, projection, type Room, section } from "../src/space/geometry";
import { heightAt, levelsOf } from "../src/surface/terrain";

const CUBE: Room = [
  [0, 1],
  [0, 1],
  [0, 1],
];
const SIZE = { width: 400, height: 400 };

test("the plane across a cube's diagonal cuts a regular hexagon", () => {
  const plane: Plane = { normal: [1, 1, 1], constant: -1.5 };
  const corners = section(plane, CUBE);
  expect(corners).toHaveLength(6);
  for (const [i, corner] of corners.entries()) {
    const side = Math.hypot(...corner.map((value, axis) => value - corners[(i + 1) % 6][axis]));
    expect(side).toBeCloseTo(Math.SQRT1_2);
    expect(netAt(plane, corner)).toBeCloseTo(0);
  }
});

test("zero weights give no plane", () => {
  expect(section({ normal: [0, 0, 0], constant: 0 }, CUBE)).toEqual([]);
});

test("from above, the eye is on the upper side of a level plane", () => {
  const above = projection(CUBE, { round: 1, tilt: 1 }, SIZE);
  expect(facesEye({ normal: [0, 0, 1], constant: 0 }, CUBE, above)).toBe(true);
  expect(facesEye({ normal: [0, 0, -1], constant: 0 }, CUBE, above)).toBe(false);
});

function gridOf(error: (x: number, y: number) => number) {
  const x = Array.from({ length: 21 }, (_, i) => i - 10);
  return { step: 0, x, y: x, errors: x.map((up) => x.map((across) => error(across, up))) };
}

test("heights between grid points are exact on a slope", () => {
  expect(
    heightAt(
      gridOf((x, y) => 50 + 2 * x - y),
      [0.25, 9.5],
    ),
  ).toBeCloseTo(41);
});

test("a shallow local minimum gets a contour below its rim", () => {
  const grid = gridOf((x, y) => (x === -5 && y === 0 ? 0 : x === 5 && y === 0 ? 0.99 : 1));
  expect(levelsOf(grid).some((level) => level > 0.99 && level < 1)).toBe(true);
});
