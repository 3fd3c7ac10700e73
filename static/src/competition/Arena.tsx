import { useMemo } from "preact/hooks";
import { Axes, plotBox } from "../figures/Axes";
import { Drawing, type Size } from "../figures/Figure";
import { circlePath, linePath, markPath } from "../figures/marks";
import { classColour } from "../figures/palette";
import { t } from "../i18n";
import { currentExperiment, pointed, pointing } from "../layered/current";
import { inputName } from "../layered/names";
import { type Point, type Projection, project } from "../layered/plane/geometry";
import { subscript } from "../numbers/format";
import { type Contest, seenSamples } from "./contest";
import { arrowPath, strands } from "./shapes";

interface Props {
  contest: Contest;
  place: Projection["place"];
}

const MOST_NAMED = 10;
const FEW_SAMPLES = 30;
const FAINTEST_SHARE = 0.03;

/** The centre and half-width of a square round the samples and the weights. */
function square(points: number[][], roundTheOrigin: boolean): [Point, number] {
  const spans = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return roundTheOrigin ? [0, Math.max(-low, high)] : [(low + high) / 2, (high - low) / 2];
  });
  return [[spans[0][0], spans[1][0]], Math.max(spans[0][1], spans[1][1]) || 1];
}

/** Each sample takes its winner's shape and colour, and is tied to it. */
function Clusters({ contest: { weights, owners }, place, ties }: Props & { ties: boolean }) {
  const samples = seenSamples.value.map(place);
  const radius = samples.length > FEW_SAMPLES ? 3 : 5.5;
  const clusters = weights.map((): Point[] => []);
  for (const [i, sample] of samples.entries()) clusters[owners[i]]?.push(sample);
  return clusters.map((members, j) => (
    <g key={j} style={{ color: classColour(j) }}>
      {ties && (
        <path class="ties" d={members.map((at) => linePath([at, place(weights[j])])).join("")} />
      )}
      <path class="members" d={members.map((at) => markPath(j, ...at, radius)).join("")} />
    </g>
  ));
}

function Neurons({ contest: { weights, winner }, place, arrows }: Props & { arrows: boolean }) {
  const origin = place([0, 0]);
  return weights.map((vector, neuron) => {
    const [x, y] = place(vector);
    const away = arrows ? Math.atan2(y - origin[1], x - origin[0]) : -Math.PI / 2;
    // A name level with the origin would run into the axis's 0.
    const lift = Math.abs(Math.sin(away)) < 0.3 ? -13 : 20 * Math.sin(away);
    const lit =
      neuron === winner || (pointed.value?.layer === 0 && pointed.value.neuron === neuron);
    return (
      <g
        key={neuron}
        class={lit ? "rival lit" : "rival"}
        style={{ color: classColour(neuron) }}
        {...pointing({ layer: 0, neuron })}
      >
        {arrows ? (
          <path class="vector" d={arrowPath(origin, [x, y])} />
        ) : (
          <path class="centre" d={markPath(neuron, x, y, 7)} />
        )}
        {weights.length <= MOST_NAMED && (
          <text class="bold haloed" x={x + 23 * Math.cos(away)} y={y + 4 + lift}>
            W{subscript(neuron + 1)}
          </text>
        )}
      </g>
    );
  });
}

/** Neighbours are joined, and each neuron glows by how much it learns in this step. */
function Lattice({
  contest: { weights, shares },
  place,
  columns,
}: Props & { columns: number | null }) {
  const lines = useMemo(() => strands(weights.length, columns), [weights.length, columns]);
  const nodes = weights.map(place);
  const dot = weights.length > FEW_SAMPLES ? 2.5 : 3.5;
  const glow = nodes.map((at, j) =>
    shares[j] > FAINTEST_SHARE ? circlePath(...at, +(dot + 8 * shares[j]).toFixed(1)) : "",
  );
  return (
    <>
      <path class="glow" d={glow.join("")} />
      <path class="strands" d={lines.map((line) => linePath(line.map((j) => nodes[j]))).join("")} />
      <path class="nodes" d={nodes.map((at) => circlePath(...at, dot)).join("")} />
    </>
  );
}

/** Where the winner was, the pull X − W on it, and the move that it made. */
function Move({
  contest: { weights, winner, from, input },
  place,
  arrows,
}: Props & { arrows: boolean }) {
  if (winner === null || !input) return null;
  const start = place(from ?? weights[winner]);
  return (
    <>
      {from && arrows && <path class="was" d={arrowPath(place([0, 0]), start)} />}
      <path class="pull" d={linePath([start, place(input)])} />
      {from && <path class="move" d={arrowPath(start, place(weights[winner]))} />}
    </>
  );
}

export function Arena({ size, contest }: { size: Size; contest: Contest }) {
  const { normalize, winner, neighbourhood } = currentExperiment().learning;
  const samples = seenSamples.value;
  const byDirection = !!normalize || winner === "dot";
  const everything = normalize ? [[1, 1]] : [...samples, ...contest.weights];
  const [[midX, midY], half] = square(everything, byDirection);
  const reach = half * (byDirection ? 1.25 : 1.1);
  const box = plotBox(size, true);
  const { x, y, place } = project(box, [
    [midX - reach, midX + reach],
    [midY - reach, midY + reach],
  ]);
  const cloud = useMemo(
    () => (neighbourhood ? samples.map((at) => circlePath(...place(at), 2)).join("") : ""),
    [samples, neighbourhood, midX, midY, reach, size.width, size.height],
  );
  const parts = { contest, place };
  const arrows = byDirection && !neighbourhood;

  return (
    <>
      {/* A drawing of its own, so that still samples are not painted again on each frame. */}
      <div class="arena">
        <Drawing label={t("competition.backdrop")}>
          <Axes x={x} y={y} xName={inputName(0)} yName={inputName(1)} />
          <rect class="edge" {...box} />
          {byDirection && (
            <path
              class="edge"
              d={`M${box.x} ${y(0)}h${box.width}M${x(0)} ${box.y}v${box.height}`}
            />
          )}
          {normalize && <circle class="unit-circle" cx={x(0)} cy={y(0)} r={x(1) - x(0)} />}
          {neighbourhood && <path class="cloud" d={cloud} />}
        </Drawing>
      </div>
      <Drawing label={t("competition.figure")}>
        <g class="arena">
          {neighbourhood && <Lattice {...parts} columns={neighbourhood.columns} />}
          {contest.input && (
            <path
              class="presented"
              d={circlePath(...place(contest.input), neighbourhood ? 5 : 11)}
            />
          )}
          {!neighbourhood && <Clusters {...parts} ties={!byDirection} />}
          <Move {...parts} arrows={arrows} />
          {!neighbourhood && <Neurons {...parts} arrows={arrows} />}
        </g>
      </Drawing>
    </>
  );
}
