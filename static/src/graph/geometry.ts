// Where nodes are drawn, and the curves of the links between them.
import type { Size } from "../figures/Figure";
import type { GraphLink, GraphNode } from "../generated/api";

export type Point = [number, number];
/** The point a share of the way from a link's source to its target. */
export type Route = (share: number) => Point;

const SHARES = Array.from({ length: 25 }, (_, i) => i / 24);
const BENDS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 8, -8];
const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** In the unit square. Nodes with no place of their own go round a ring. */
export function placesOf(nodes: GraphNode[]): Point[] {
  return nodes.map(({ x, y }, index) => {
    const angle = (2 * Math.PI * index) / nodes.length;
    return [x ?? 0.5 + Math.sin(angle) / 2, y ?? 0.5 - Math.cos(angle) / 2];
  });
}

function arc(from: Point, to: Point, bend: number): Route {
  const [dx, dy, length] = [to[0] - from[0], to[1] - from[1], distance(from, to) || 1];
  return (share) => {
    const aside = (4 * share * (1 - share) * bend) / length;
    return [from[0] + dx * share + dy * aside, from[1] + dy * share - dx * aside];
  };
}

function selfLoop([x, y]: Point, radius: number): Route {
  return (share) => {
    const angle = 2 * Math.PI * share;
    return [x - 1.3 * radius * Math.sin(angle), y - 1.5 * radius * (1 - Math.cos(angle))];
  };
}

/** The part of a route that lies outside the nodes at its ends. */
function trimmed(route: Route, radius: number): Route {
  const outside = (end: number, gap: number) => {
    let share = 0;
    while (share < 0.45 && distance(route(Math.abs(end - share)), route(end)) < gap) share += 0.004;
    return Math.abs(end - share);
  };
  const [first, last] = [outside(0, radius), outside(1, radius + 3)];
  return (share) => route(first + (last - first) * share);
}

/** Each link bends as little as it can while it misses other nodes and its own reverse. */
export function routesOf(
  links: GraphLink[],
  centres: Point[],
  radius: number,
  size: Size,
): Route[] {
  const pairs = new Set(links.map(({ source, target }) => `${source} ${target}`));
  return links.map(({ source, target }) => {
    if (source === target) return trimmed(selfLoop(centres[source], radius), radius);
    const others = centres.filter((_, index) => index !== source && index !== target);
    const blocked = (point: Point) =>
      point[1] < 4 ||
      point[1] > size.height - 4 ||
      point[0] < 4 ||
      point[0] > size.width - 4 ||
      others.some((centre) => distance(point, centre) < radius + 8);
    const twoWay = pairs.has(`${target} ${source}`);
    const [from, to] = [centres[source], centres[target]];
    // A long way back goes round the outside, where it stands apart from the forward links.
    const outwards = from[1] + to[1] > size.height ? 1 : -1;
    const around = from[0] - to[0] > size.width * 0.75 ? [4, 3, 2].map((b) => b * outwards) : [];
    const bends = twoWay ? [0.7, 2, 3] : [...around, ...BENDS];
    const routes = bends.map((bend) => arc(from, to, bend * radius));
    const clear = routes.find((route) => !SHARES.some((share) => blocked(route(share))));
    return trimmed(clear ?? routes[0], radius);
  });
}

export const pointsOf = (route: Route, until = 1) => SHARES.map((share) => route(share * until));
export const lengthOf = (route: Route) =>
  distance(route(0), route(0.5)) + distance(route(0.5), route(1));
