import { asButton } from "../../figures/Figure";
import { t } from "../../i18n";
import { phase, step } from "../../run/store";
import { pointed, pointing, type Spot, sameSpot } from "../current";
import { spotName } from "../names";
import { readableFrame } from "../readable";
import { readNeuron, readWeight, shown, shownChange, type WeightReading } from "../readings";
import type { Edge } from "./layout";
import { editWeight } from "./WeightEditor";

/** The line under a weight: its change, or why it has none. */
export function changeNote({ before, change, hold }: WeightReading): string {
  if (change) return shownChange(change);
  if (hold !== "free") return t(`layered.${hold}`);
  return before === null || !readableFrame().record?.updated ? "" : t("layered.no_change");
}

export function WeightTitle({ spot, reading }: { spot: Spot; reading: WeightReading }) {
  return (
    <title>{`${spotName(spot)} = ${shown(reading.value)} ${changeNote(reading)}`.trim()}</title>
  );
}

/** Goes with a WeightTitle, which names the button. */
export function weightButton(spot: Spot) {
  return {
    ...asButton(undefined, (element) => editWeight(spot, element)),
    ...pointing(spot),
    "data-weight": `${spot.layer},${spot.neuron},${spot.source ?? "offset"}`,
  };
}

/** The value, with the one before the update if `both`. */
export function WeightText({ reading, both }: { reading: WeightReading; both: boolean }) {
  return (
    <>
      {both && reading.before !== null && reading.change !== 0 && (
        <tspan class="before soft">{`${shown(reading.before)} → `}</tspan>
      )}
      <tspan class="value bold">{shown(reading.value)}</tspan>
    </>
  );
}

function Label({ spot, label }: Required<Edge>) {
  const reading = readWeight(spot);
  const { x, y, width, height, style } = label;
  const note = changeNote(reading);
  const lit = sameSpot(pointed.value, spot) || (phase.value === "update" && reading.change !== 0);
  const inline = style === "line";
  const twoLines = style === "full" || style === "stacked";
  return (
    <g
      class={`weight-label ${style} ${lit ? "lit" : ""}`}
      transform={`translate(${x} ${y})`}
      {...weightButton(spot)}
    >
      <WeightTitle spot={spot} reading={reading} />
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={6} />
      <text x={inline && note ? -29 : 0} y={note && twoLines ? -2.5 : 4}>
        <WeightText reading={reading} both={style === "full"} />
        {style === "value" && reading.change !== 0 && <tspan class="trend soft">{note[0]}</tspan>}
      </text>
      <text class="change soft" x={inline ? 27 : 0} y={inline ? 4 : 11}>
        {style !== "value" && note}
      </text>
    </g>
  );
}

/** A dot that travels along the edge: a value forwards, or an error signal backwards. */
function Pulse({ spot, path }: Edge) {
  const backwards = phase.value === "backward";
  const carried = backwards
    ? spot.layer > 0 && readNeuron(spot).signal
    : phase.value === "forward" &&
      readNeuron({ layer: spot.layer - 1, neuron: spot.source }).output;
  if (!carried) return null;
  const style = { animationDelay: `${(backwards ? -1 : 1) * spot.layer * 0.45 - 9}s` };
  return (
    <path key={step.value} class={`pulse ${phase.value}`} d={path} pathLength={1} style={style} />
  );
}

export function Edges({ edges }: { edges: Edge[] }) {
  const readings = edges.map(({ spot }) => readWeight(spot));
  const largest = Math.max(2, ...readings.map(({ value }) => Math.abs(value)));
  const thickest = edges.length > 60 ? 3.5 : 6;
  const at = pointed.value;
  return (
    <>
      {edges.map(({ spot, path }, i) => {
        const { value, hold } = readings[i];
        const width = 0.7 + (thickest * Math.abs(value)) / largest;
        const sign = value > 0 ? "positive" : value < 0 ? "negative" : "";
        return (
          <g key={i} {...pointing(spot)} onClickCapture={(event) => editWeight(spot, event)}>
            <path class={`edge-halo ${sameSpot(at, spot) ? "lit" : ""}`} d={path} />
            <path class={`edge ${sign} ${hold}`} d={path} stroke-width={width} />
          </g>
        );
      })}
      {phase.value &&
        edges.map((edge, i) => readings[i].hold !== "cut" && <Pulse key={i} {...edge} />)}
      {edges.map((edge, i) => edge.label && <Label key={i} {...edge} label={edge.label} />)}
    </>
  );
}
