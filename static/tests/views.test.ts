import { expect, test } from "vitest";
import { degrees, strands } from "../src/competition/shapes";
import { convexHull, enclosingLayers } from "../src/geometry/regions";
import type { Point } from "../src/layered/plane/geometry";

const SQUARE: Point[] = [
  [0, 0],
  [2, 0],
  [2, 2],
  [0, 2],
];
const TRIANGLE: Point[] = [
  [3, 0],
  [5, 0],
  [3, 2],
];

test("a hull drops inner, repeated and in-line corners", () => {
  expect(convexHull([[1, 1], [1, 0], [2, 2], ...[...SQUARE].reverse()])).toEqual(SQUARE);
  expect(
    convexHull([
      [0, 0],
      [0.1, 0.3],
      [0.3, 0.9],
    ]).length,
  ).toBeLessThan(3);
});

test("one shape needs lines and an AND", () => {
  const [lines, and, ...rest] = enclosingLayers([TRIANGLE], "step", "threshold");
  expect(lines.weights).toEqual([
    [0, 2],
    [-2, -2],
    [2, 0],
  ]);
  expect(lines.offsets).toEqual([0, -10, 6]);
  expect([and.weights, and.offsets, rest]).toEqual([[[1, 1, 1]], [2.5], []]);
});

test("several shapes are joined by an OR, also with outputs of ±1 and biases", () => {
  const [, ands, or] = enclosingLayers([SQUARE, TRIANGLE], "sign", "bias");
  expect(ands.weights).toEqual([
    [1, 1, 1, 1, 0, 0, 0],
    [0, 0, 0, 0, 1, 1, 1],
  ]);
  expect([ands.offsets, or.weights, or.offsets]).toEqual([[-3, -2], [[1, 1]], [1]]);
});

test("a map's strands run along its rows and columns", () => {
  expect(strands(3, null)).toEqual([[0, 1, 2]]);
  expect(strands(6, 3)).toEqual([
    [0, 1, 2],
    [3, 4, 5],
    [0, 3],
    [1, 4],
    [2, 5],
  ]);
  expect(degrees([0, -2])).toBe(-90);
});
