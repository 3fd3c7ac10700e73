import "./network.css";
import { useSignalEffect } from "@preact/signals";
import { Figure } from "../../figures/Figure";
import { t } from "../../i18n";
import { changeView } from "../../run/connection";
import { following } from "../../run/store";
import { revealed } from "../../run/transport";
import { currentScene, exists, pointed, type Spot } from "../current";
import { spotName } from "../names";
import { readableFrame } from "../readable";
import { readNeuron, readWeight, shown, signalSymbol } from "../readings";
import { crowded, Diagram } from "./Diagram";
import { changeNote } from "./Edges";
import { HeatMaps } from "./HeatMaps";
import { WeightEditor } from "./WeightEditor";

const MOST_DRAWN_IN_A_LAYER = 12;

function describe(spot: Spot): string {
  if (spot.source !== undefined) {
    const reading = readWeight(spot);
    const before = reading.before !== null && reading.change ? `${shown(reading.before)} → ` : "";
    return `${before}${shown(reading.value)}  ${changeNote(reading)}`;
  }
  const { net, output, signal } = readNeuron(spot);
  const parts: [string, number | undefined][] = [
    [currentScene().symbols.net, net],
    [spotName(spot), output],
    [signalSymbol(), signal],
  ];
  return parts
    .flatMap(([name, value]) => (value === undefined ? [] : `${name} = ${shown(value)}`))
    .join(" · ");
}

/** The numbers of what is pointed at, or else which moment the numbers are from. */
export function ReadOut() {
  const spot = pointed.value;
  const { record } = readableFrame();
  const late = record?.updated ? "after" : "gathering";
  const start = following.value ? "start_followed" : "start";
  const moment = record ? (revealed("update") ? late : "before") : start;
  return (
    <div class="caption">
      {spot && exists(spot) ? (
        <p>
          <b>{spotName(spot)}</b> {describe(spot)}
        </p>
      ) : (
        <p>{t(`layered.moment_${moment}`, { count: record?.batched ?? 0 })}</p>
      )}
      {crowded.value && (
        <p class="if-room">
          <span>{t("layered.crowded")}</span>
        </p>
      )}
    </div>
  );
}

export function NetworkTab() {
  useSignalEffect(() => {
    const spot = pointed.value;
    const enlarged = spot && spot.source === undefined && spot.layer >= 0;
    changeView({ neuron: enlarged ? [spot.layer, spot.neuron] : null });
    return () => void (pointed.peek() === spot && changeView({ neuron: null }));
  });
  const { layers, figures } = readableFrame();
  const sizes = [layers[0].weights[0].length, ...layers.map(({ weights }) => weights.length)];
  const Picture =
    figures.map_size && Math.max(...sizes) <= MOST_DRAWN_IN_A_LAYER ? Diagram : HeatMaps;
  return (
    <>
      <ReadOut />
      <Figure name="network">{(size) => <Picture sizes={sizes} size={size} />}</Figure>
      <WeightEditor />
    </>
  );
}
