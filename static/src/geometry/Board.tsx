import { useEffect, useRef } from "preact/hooks";
import { Axes, Clipped, plotBox } from "../figures/Axes";
import { snapped } from "../figures/Catcher";
import { Drawing, Figure, pointerAt, type Size } from "../figures/Figure";
import { circlePath, linePath } from "../figures/marks";
import { t } from "../i18n";
import { currentFrame, currentScene } from "../layered/current";
import { inputName } from "../layered/names";
import { Picker } from "../layered/plane/Cursor";
import { type Bounds, type Point, project } from "../layered/plane/geometry";
import { Lines } from "../layered/plane/Lines";
import { Samples, samplePoints } from "../layered/plane/Samples";
import { changeView } from "../run/connection";
import { convexHull } from "./regions";
import { pointName, testPoints } from "./testPoints";

const MARGIN = 0.1;

/** The scene's bounds, enlarged in proportion if a test point lies outside them. */
function boundsRound(points: number[][]): Bounds | null {
  const own = currentScene().bounds;
  const spans = own.map(([low, high], axis) => {
    const values = points.map((point) => point[axis]);
    const room = MARGIN * (high - low);
    return [Math.min(low, Math.min(...values) - room), Math.max(high, Math.max(...values) + room)];
  });
  const growth = Math.max(...spans.map(([low, high], i) => (high - low) / (own[i][1] - own[i][0])));
  const grown = spans.map(([low, high], axis) => {
    const half = (growth * (own[axis][1] - own[axis][0])) / 2;
    return [(low + high) / 2 - half, (low + high) / 2 + half];
  });
  return growth > 1 ? (grown as Bounds) : null;
}

interface Props {
  /** The corners of each piece being drawn; null when not drawing. */
  pieces: Point[][] | null;
  onPick: (point: Point) => void;
}

function Plane({ size, pieces, onPick }: Props & { size: Size }) {
  const to = project(plotBox(size, true), currentFrame().figures.plane.bounds);
  const { place } = to;
  const pick = (event: MouseEvent) => {
    const [across, down] = pointerAt(event);
    onPick(snapped([to.x.invert(across), to.y.invert(down)], [to.x, to.y]));
  };
  return (
    <Drawing label={t("geometry.board")}>
      <Axes x={to.x} y={to.y} xName={inputName(0)} yName={inputName(1)} grid />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the Picker takes the keyboard */}
      <rect class="board" {...to.box} onClick={pick} />
      <Clipped box={to.box}>
        <Samples to={to} />
      </Clipped>
      {!pieces && <Lines to={to} />}
      {pieces?.map((corners, i) => (
        <g key={i} class="piece">
          {corners.length > 1 && <path d={`${linePath(convexHull(corners).map(place))}z`} />}
          <path class="corners" d={corners.map((at) => circlePath(...place(at), 3)).join("")} />
        </g>
      ))}
      {!pieces &&
        testPoints().map(({ input }, index) => (
          <g key={`${input}`} class="test-point" transform={`translate(${place(input)})`}>
            <circle r={8} />
            <text y={4}>{pointName(index)}</text>
          </g>
        ))}
      <Picker to={to} pick={onPick} />
    </Drawing>
  );
}

/** Widens the plane to take in the test points, and otherwise leaves it to hold still. */
function useRoomForTestPoints(): void {
  const widened = useRef(false);
  const points = testPoints().map(({ input }) => input);
  const { bounds } = currentFrame().figures.plane;
  const lost = [...points, ...samplePoints()].some((point) =>
    bounds.some(([low, high], axis) => point[axis] < low || point[axis] > high),
  );
  const show = (wanted: Bounds | null) => {
    if (wanted || widened.current) changeView({ bounds: wanted });
    widened.current = !!wanted;
  };
  useEffect(() => show(boundsRound(points)), [`${points}`, lost && `${currentScene().bounds}`]);
  useEffect(() => () => show(null), []);
}

/** The plane with no regions coloured in, so that it does not give the answers away. */
export function Board(props: Props) {
  useRoomForTestPoints();
  return <Figure name="design">{(size) => <Plane size={size} {...props} />}</Figure>;
}
