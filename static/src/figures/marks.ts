// Classes differ by shape as well as colour.

function polygon(corners: number, turn: number, size: number, inner = 1) {
  return Array.from({ length: corners }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / corners;
    const radius = size * (i % 2 ? inner : 1);
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const SHAPES = [
  polygon(4, Math.PI / 4, 1.25),
  null,
  polygon(3, 0, 1.4),
  polygon(4, 0, 1.3),
  polygon(3, Math.PI, 1.4),
  polygon(10, 0, 1.5, 0.5),
  polygon(5, 0, 1.15),
  polygon(8, 0, 1.5, 0.45),
  polygon(8, Math.PI / 4, 1.5, 0.45),
  polygon(6, 0, 1.1),
];

export function circlePath(x: number, y: number, r: number): string {
  return `M${(x - r).toFixed(1)} ${y.toFixed(1)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

/** SVG path data for a sample of a class. */
export function markPath(classIndex: number, x: number, y: number, radius: number): string {
  const corners = SHAPES[classIndex % SHAPES.length];
  if (!corners) return circlePath(x, y, radius);
  const points = corners.map(
    ([dx, dy]) => `${(x + dx * radius).toFixed(1)} ${(y + dy * radius).toFixed(1)}`,
  );
  return `M${points.join("L")}z`;
}

/** SVG path data through the points, with a gap wherever one is not finite. */
export function linePath(points: [number, number][]): string {
  let pen = "M";
  return points
    .map(([x, y]) => {
      const finite = Number.isFinite(x + y);
      const segment = finite
        ? `${pen}${x.toFixed(1)} ${Math.max(-1e4, Math.min(y, 1e4)).toFixed(1)}`
        : "";
      pen = finite ? "L" : "M";
      return segment;
    })
    .join("");
}
