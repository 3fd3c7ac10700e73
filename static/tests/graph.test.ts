import { expect, test } from "vitest";
import { type Point, pointsOf, routesOf } from "../src/graph/geometry";
import { labelPlaces } from "../src/graph/labels";
import { drawn, spoiled } from "../src/graph/pictures";

const SIZE = { width: 600, height: 400 };
const IN_LINE: Point[] = [
  [100, 200],
  [300, 200],
  [500, 200],
];
const link = (source: number, target: number) => ({ source, target, weight: 1, delay: 1 });

test("a link bends round a node that is in its way", () => {
  const [route] = routesOf([link(0, 2)], IN_LINE, 20, SIZE);
  const gaps = pointsOf(route).map(([x, y]) => Math.hypot(x - 300, y - 200));
  expect(Math.min(...gaps)).toBeGreaterThan(20);
});

test("a link and its reverse pass on opposite sides", () => {
  const [there, back] = routesOf([link(0, 1), link(1, 0)], IN_LINE, 20, SIZE);
  expect((there(0.5)[1] - 200) * (back(0.5)[1] - 200)).toBeLessThan(0);
});

test("each label sits on its own link, clear of places in use", () => {
  const routes = routesOf([link(0, 1), link(1, 2)], IN_LINE, 20, SIZE);
  const size = { width: 40, height: 16 };
  const [first, second] = labelPlaces(
    routes.map((route) => ({ route, ...size })),
    [{ at: routes[0](0.5), ...size }],
  );
  expect([first[1], second]).toEqual([200, routes[1](0.5)]);
  expect(Math.abs(first[0] - routes[0](0.5)[0])).toBeGreaterThan(40);
});

test("spoiling flips exactly the share asked for", () => {
  const marks = spoiled(
    drawn(10, 10, () => false),
    0.1,
  ).join("");
  expect(marks.replaceAll(".", "")).toHaveLength(10);
});
