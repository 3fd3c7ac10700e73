import { useMemo } from "preact/hooks";
import { signedColour } from "../figures/palette";
import type { ErrorGrid } from "../generated/api";
import { t } from "../i18n";
import { currentScene } from "../layered/current";
import { dark } from "../shell/preferences";
import type { Point, Projection, Span } from "../space/geometry";
import { pathThrough, Space } from "../space/Space";
import { Trail } from "./Trail";
import {
  boundsOf,
  heightAt,
  heightSpan,
  isInside,
  type Place,
  shadeOf,
  type Terrain,
} from "./terrain";

const TILES_A_SIDE = 30;
const PICK_PIXELS = 10;

function tilesOf({ x, y, errors }: ErrorGrid): Point[][] {
  const every = Math.ceil((x.length - 1) / TILES_A_SIDE);
  const cuts = [...x.keys()].filter((i) => i % every === 0 || i === x.length - 1);
  const corner = (i: number, j: number): Point => [x[i], y[j], errors[j][i]];
  const gaps = cuts.slice(1).map((end, i) => [cuts[i], end]);
  return gaps.flatMap(([a, b]) =>
    gaps.map(([c, d]) => [corner(a, c), corner(b, c), corner(b, d), corner(a, d)]),
  );
}

const middleOf = (tile: Point[]) =>
  [0, 1, 2].map((axis) => tile.reduce((sum, point) => sum + point[axis], 0) / 4) as Point;

/** Far tiles first, so that near ones cover them. */
function Mesh({ tiles, span, project }: { tiles: Point[][]; span: Span; project: Projection }) {
  return useMemo(() => {
    const placed = tiles.map((tile, key) => {
      const [x, y, height] = middleOf(tile);
      return { key, tile, height, nearness: project([x, y, span[0]])[2] };
    });
    placed.sort((a, b) => a.nearness - b.nearness);
    return (
      <g class="mesh">
        {placed.map(({ tile, height }, order) => (
          <path
            key={order}
            d={`${pathThrough(tile, project)}z`}
            fill={signedColour(shadeOf(height, span))}
          />
        ))}
      </g>
    );
  }, [tiles, project, dark.value]);
}

export function Relief({ grid, names, taken, ahead, startFrom }: Terrain) {
  const [tiles, [low, high]] = useMemo(() => [tilesOf(grid), heightSpan(grid)] as const, [grid]);
  const span: Span = [low, high > low ? high : low + Math.max(1, low)];
  const bounds = boundsOf(grid);
  function pick([across, down]: Place, project: Projection) {
    const hits = tiles.map(middleOf).flatMap((point) => {
      const [x, y, nearness] = project(point);
      const miss = Math.hypot(x - across, y - down) / PICK_PIXELS;
      return miss < 1 ? [{ point, score: nearness - miss }] : [];
    });
    const [best] = hits.toSorted((a, b) => b.score - a.score);
    if (best) startFrom([best.point[0], best.point[1]]);
  }
  const onSurface = (project: Projection) => (place: Place) => {
    const height = isInside(bounds, place) ? heightAt(grid, place) : Number.NaN;
    return project([...place, height]).slice(0, 2) as Place;
  };
  return (
    <Space
      name="surface"
      label={t("surface.figure")}
      room={[...bounds, span]}
      axisNames={[...names, currentScene().symbols.error]}
      fill
      onPick={pick}
    >
      {(project) => (
        <>
          <Mesh tiles={tiles} span={span} project={project} />
          <Trail taken={taken} ahead={ahead} onScreen={onSurface(project)} />
        </>
      )}
    </Space>
  );
}
