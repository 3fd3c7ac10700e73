import type { Box } from "../../figures/Figure";
import { pointing, selected, sourcesOf } from "../current";
import { neuronName, offsetSymbol } from "../names";
import { readableFrame } from "../readable";
import { readWeight, shown } from "../readings";

const LABELLED_PITCH = 28;

/** One first-layer neuron's weights, since a slice shows only two of them. */
export function WeightBars({ box }: { box: Box }) {
  const [layer] = readableFrame().layers;
  const neuron =
    selected.value?.layer === 0 ? Math.min(selected.value.neuron, layer.weights.length - 1) : 0;
  const spots = sourcesOf(layer).map((source) => ({
    layer: 0,
    neuron,
    source,
  }));
  const readings = spots.map(readWeight);
  const reach =
    Math.max(
      ...readings.flatMap(({ value, before }) => [Math.abs(value), Math.abs(before ?? 0)]),
    ) || 1;
  const pitch = Math.min(box.height / spots.length, 44);
  const labelled = pitch >= LABELLED_PITCH;
  const [middle, thickness] = [box.x + box.width / 2, labelled ? 9 : Math.max(pitch - 1, 0.6)];
  const length = (value: number) => (value / reach) * (box.width / 2);
  return (
    <g class="weight-bars">
      <text class="bold" x={middle} y={box.y - 8}>{`→ ${neuronName(0, neuron)}`}</text>
      {spots.map((spot, i) => {
        const { value, before } = readings[i];
        const y = box.y + pitch * i + (labelled ? 21 : pitch / 2);
        return (
          <g key={i} {...pointing(spot)}>
            {labelled && (
              <text x={middle} y={y - 9}>
                <tspan class="soft">
                  {spot.source === null ? offsetSymbol() : neuronName(-1, spot.source)}
                </tspan>
                {` ${shown(value)}`}
              </text>
            )}
            <path
              class={`edge ${value > 0 ? "positive" : "negative"}`}
              d={`M${middle} ${y}h${length(value)}`}
              stroke-width={thickness}
            />
            {labelled && <path class="zero" d={`M${middle} ${y - 6}v12`} />}
            {labelled && before !== null && (
              <path class="previous-line" d={`M${middle + length(before)} ${y - 6}v12`} />
            )}
          </g>
        );
      })}
    </g>
  );
}
