import { contours } from "d3-contour";
import { scaleLinear } from "d3-scale";
import { useMemo, useState } from "preact/hooks";
import { Axes, Clipped, plotBox } from "../figures/Axes";
import { ARROWS, Catcher } from "../figures/Catcher";
import { type Box, Drawing, Figure, pointerAt, type Size } from "../figures/Figure";
import { linePath } from "../figures/marks";
import { signedColour } from "../figures/palette";
import type { ErrorGrid } from "../generated/api";
import { t } from "../i18n";
import { currentScene } from "../layered/current";
import { fixed } from "../numbers/format";
import { dark } from "../shell/preferences";
import { Trail } from "./Trail";
import {
  boundsOf,
  heightAt,
  heightSpan,
  levelsOf,
  type Place,
  shadeOf,
  type Terrain,
} from "./terrain";

const KEY_SHARE = 1 / 40;

function bands(grid: ErrorGrid, box: Box) {
  const [side, span] = [grid.x.length, heightSpan(grid)];
  // d3 puts value i at i + 0.5, so the outer half cell falls outside the box and is clipped.
  const x = scaleLinear([0.5, side - 0.5], [box.x, box.x + box.width]);
  const y = scaleLinear([0.5, side - 0.5], [box.y + box.height, box.y]);
  const trace = contours().size([side, side]).thresholds(levelsOf(grid));
  return trace(grid.errors.flat()).map(({ value, coordinates }) => {
    const rings = coordinates.flat().map((ring) => linePath(ring.map(([i, j]) => [x(i), y(j)])));
    const fill = signedColour(shadeOf(value, span));
    return <path key={value} class="contour" d={rings.join("")} fill={fill} />;
  });
}

function Chart({ grid, names, taken, ahead, startFrom, size }: Terrain & { size: Size }) {
  const [cursor, setCursor] = useState<Place | null>(null);
  const [box, bounds] = [plotBox(size), boundsOf(grid)];
  const x = scaleLinear(bounds[0], [box.x, box.x + box.width]);
  const y = scaleLinear(bounds[1], [box.y + box.height, box.y]);
  const filled = useMemo(() => bands(grid, box), [grid, size.width, size.height, dark.value]);
  const placeOf = (event: MouseEvent): Place => {
    const [across, down] = pointerAt(event);
    return [x.invert(across), y.invert(down)];
  };
  function onKeyDown(event: KeyboardEvent) {
    const [from, move] = [cursor ?? taken[taken.length - 1], ARROWS[event.key]];
    if (!move && event.key !== "Enter") return;
    event.preventDefault();
    if (!move) return startFrom(from);
    const moved = bounds.map(([low, high], axis) =>
      Math.max(low, Math.min(from[axis] + move[axis] * KEY_SHARE * (high - low), high)),
    );
    setCursor(moved as Place);
  }
  const symbol = currentScene().symbols.error;
  const [low, high] = heightSpan(grid).map((error) => fixed(error, 3));
  const reading = cursor
    ? `(${cursor.map((w) => fixed(w, 2)).join(", ")}) ${symbol} ≈ ${fixed(heightAt(grid, cursor), 3)}`
    : t("surface.key", { symbol, low, high });
  return (
    <Drawing label={t("surface.figure")}>
      <Clipped box={box}>
        {filled}
        <Trail taken={taken} ahead={ahead} onScreen={([a, b]) => [x(a), y(b)]} />
        {cursor && <path class="cross" d={`M${x(cursor[0]) - 6} ${y(cursor[1])}h12m-6-6v12`} />}
      </Clipped>
      <Axes x={x} y={y} xName={names[0]} yName={names[1]} />
      <text class="end soft" x={box.x + box.width} y={box.y - 8}>
        {reading}
      </text>
      <Catcher
        class="catcher seeks"
        {...box}
        label={t("surface.choose_start")}
        onPointerMove={(event) => setCursor(placeOf(event))}
        onPointerLeave={() => setCursor(null)}
        onBlur={() => setCursor(null)}
        onClick={(event) => startFrom(placeOf(event))}
        onKeyDown={onKeyDown}
      />
    </Drawing>
  );
}

export function Contours(terrain: Terrain) {
  return <Figure name="surface">{(size) => <Chart {...terrain} size={size} />}</Figure>;
}
