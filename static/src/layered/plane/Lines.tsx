import { useRef } from "preact/hooks";
import { pointerAt, stopScrolling } from "../../figures/Figure";
import { t } from "../../i18n";
import { announce } from "../../run/documents";
import { pause, playing, revealed } from "../../run/transport";
import { type Setting, setWeights } from "../changes";
import {
  currentExperiment,
  currentFrame,
  currentSamples,
  currentScene,
  pointed,
  pointing,
  selected,
} from "../current";
import { neuronName } from "../names";
import {
  along,
  clip,
  type Line,
  type Point,
  type Projection,
  shifted,
  through,
  tidy,
  turnedTo,
} from "./geometry";

const MOST_LINES = 12;
// Over more samples than this, the lines step back so that the regions can be seen.
const FEW_SAMPLES = 40;
const HANDLES = [0.22, 0.78];

/** The settings that give a first-layer neuron another line. Null if it cannot see both axes. */
function settingsFor(neuron: number, wanted: Line): Setting[] | null {
  const [{ data, network }, { centre, spread }] = [currentExperiment(), currentScene()];
  const { figures, layers } = currentFrame();
  const { weights, offsets } = layers[0];
  const sources = figures.plane.axes.map(
    (axis) => data.features?.indexOf(`x${(axis ?? 0) + 1}`) ?? axis ?? -1,
  );
  const now = figures.lines?.[neuron];
  if (!now || sources.includes(-1)) return null;
  const size = Math.hypot(...sources.map((source) => weights[neuron][source]));
  let constant = wanted[2] - now[2];
  const settings: Setting[] = sources.map((source, axis) => {
    constant += (wanted[axis] - now[axis]) * centre[source];
    return { layer: 0, neuron, source, value: tidy(wanted[axis] * spread[source], size) };
  });
  if (!offsets) return settings;
  const offset = offsets[neuron] + (network.offset === "bias" ? constant : -constant);
  return [...settings, { layer: 0, neuron, source: null, value: tidy(offset, size) }];
}

/** Whether the keys shift the line (up, down) or turn it (left, right), and which way. */
const KEYS: Record<string, [number, number]> = {
  ArrowUp: [1, 1],
  ArrowDown: [-1, -1],
  ArrowLeft: [1, -1],
  ArrowRight: [-1, 1],
};

function NeuronLine({
  neuron,
  line,
  ends,
  to,
}: {
  neuron: number;
  line: Line;
  ends: [Point, Point];
  to: Projection;
}) {
  const drag = useRef<((pointer: Point) => Line) | null>(null);
  const spot = { layer: 0, neuron };
  const screen = to.place;
  const unproject = ([x, y]: Point): Point => [to.x.invert(x), to.y.invert(y)];
  const [from, end] = ends.map(screen);
  const handles = HANDLES.map((share) => along(ends, share));
  const hasOffset = currentFrame().layers[0].offsets !== null;
  // A unit step on screen towards the side where the net input is positive.
  const length = Math.hypot(end[0] - from[0], end[1] - from[1]);
  const normal = [(from[1] - end[1]) / length, (end[0] - from[0]) / length];
  const beside = (point: Point, by: number): Point => [
    screen(point)[0] + normal[0] * by,
    screen(point)[1] + normal[1] * by,
  ];

  const moveTo = (wanted: Line, gesture?: object) => {
    const settings = settingsFor(neuron, wanted);
    if (settings) void announce(setWeights(settings, gesture));
  };
  const grab = (follow: (pointer: Point) => Line) => (event: PointerEvent) => {
    if (playing.peek()) pause();
    selected.value = spot;
    drag.current = hasOffset ? follow : (pointer) => turnedTo(line, pointer);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const pushes = KEYS[event.key];
    if (!pushes) return;
    event.preventDefault();
    const [first, second] = handles.map((handle, i) => unproject(beside(handle, 8 * pushes[i])));
    moveTo(hasOffset ? through(first, second, line) : turnedTo(line, first));
  };
  const lit = pointed.value?.layer === 0 && pointed.value.neuron === neuron;
  const active = lit || (selected.value?.layer === 0 && selected.value.neuron === neuron);
  const name = neuronName(0, neuron);
  const [labelX, labelY] = beside(along(ends, neuron % 2 ? 0.9 : 0.1), 13);
  const within = (at: number, from: number, size: number) =>
    Math.max(from + 11, Math.min(at, from + size - 11));
  const path = `M${from}L${end}`;
  return (
    <g
      class={`neuron-line ${lit ? "lit" : ""}`}
      data-line={neuron}
      role="button"
      tabindex={0}
      {...pointing({ ...spot, source: hasOffset ? null : 0 })}
      onKeyDown={onKeyDown}
      onTouchStart={stopScrolling}
      onPointerMove={(event) =>
        drag.current && moveTo(drag.current(unproject(pointerAt(event))), drag.current)
      }
      onLostPointerCapture={() => {
        drag.current = null;
      }}
    >
      <title>{t("layered.line_of", { name })}</title>
      <path class="grip" d={path} onPointerDown={grab((pointer) => shifted(line, pointer))} />
      <path
        class="stroke"
        d={`${path}M${screen(along(ends, 0.5))}L${beside(along(ends, 0.5), 7)}`}
      />
      <text
        class="haloed"
        x={within(labelX, to.box.x, to.box.width)}
        y={within(labelY, to.box.y, to.box.height) + 4}
      >
        {name}
      </text>
      {active &&
        handles.map((handle, i) => (
          <circle
            key={i}
            class="handle"
            cx={screen(handle)[0]}
            cy={screen(handle)[1]}
            r={5.5}
            onPointerDown={grab((pointer) =>
              i ? through(handles[0], pointer, line) : through(pointer, handles[1], line),
            )}
          />
        ))}
    </g>
  );
}

/** Each first-layer neuron's line, and dashed, where it was a step ago. */
export function Lines({ to }: { to: Projection }) {
  const { lines, previous_lines, plane } = currentFrame().figures;
  const inView = (list: Line[] | null) =>
    (list ?? []).flatMap((line, neuron) => {
      const ends = clip(line, plane.bounds);
      const wanted =
        (list?.length ?? 0) <= MOST_LINES ||
        (selected.value?.layer === 0 && selected.value.neuron === neuron);
      return ends && wanted ? [{ neuron, line, ends }] : [];
    });
  const previous = inView(revealed("update") ? previous_lines : null).map(
    ({ ends }) => `M${ends.map(to.place).join("L")}`,
  );
  return (
    <g class={currentSamples().inputs.length > FEW_SAMPLES ? "faint-lines" : ""}>
      <path class="previous-line" d={previous.join("")} />
      {inView(lines).map((shown) => (
        <NeuronLine key={shown.neuron} {...shown} to={to} />
      ))}
    </g>
  );
}
