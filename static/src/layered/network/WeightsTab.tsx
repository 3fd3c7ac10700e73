import { t } from "../../i18n";
import { Select } from "../../widgets/Fields";
import { pointed, pointing, type Spot, sameSpot, selected } from "../current";
import { neuronName, offsetSymbol } from "../names";
import { readableFrame } from "../readable";
import { readWeight, shown } from "../readings";
import { changeNote } from "./Edges";
import { layerName } from "./LayerControls";
import { ReadOut } from "./NetworkTab";
import { editWeight, WeightEditor } from "./WeightEditor";

// A larger layer lists one neuron at a time.
const MOST_CELLS = 200;

function Cell({ spot }: { spot: Spot }) {
  const reading = readWeight(spot);
  return (
    <td class={sameSpot(pointed.value, spot) ? "current" : ""}>
      <button
        type="button"
        {...pointing(spot)}
        onClick={(event) => editWeight(spot, event.currentTarget)}
      >
        <b>{shown(reading.value)}</b>
        <small>{changeNote(reading)}</small>
      </button>
    </td>
  );
}

function LayerTable({ layer }: { layer: number }) {
  const { weights, offsets } = readableFrame().layers[layer];
  const sources = [...(offsets ? [null] : []), ...weights[0].keys()];
  const all = [...weights.keys()];
  const one = selected.value?.layer === layer ? Math.min(selected.value.neuron, all.length - 1) : 0;
  const neurons = all.length * sources.length > MOST_CELLS ? [one] : all;
  return (
    <table class="numbers weight-table">
      <thead>
        <tr>
          <th>{layerName(layer)}</th>
          {neurons.map((neuron) => (
            <th key={neuron}>
              {neurons === all ? (
                neuronName(layer, neuron)
              ) : (
                <Select
                  label={layerName(layer)}
                  value={neuron}
                  options={all.map((index) => [index, neuronName(layer, index)])}
                  commit={(index) => {
                    selected.value = { layer, neuron: index };
                  }}
                />
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sources.map((source) => (
          <tr key={source ?? "offset"}>
            <th>{source === null ? offsetSymbol() : neuronName(layer - 1, source)}</th>
            {neurons.map((neuron) => (
              <Cell key={neuron} spot={{ layer, neuron, source }} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Every weight as a number, with a column for each neuron. */
export function WeightsTab() {
  return (
    <>
      <ReadOut />
      <section class="weight-tables" aria-label={t("layered.weight_tables")}>
        {readableFrame().layers.map((_, layer) => (
          <LayerTable key={layer} layer={layer} />
        ))}
      </section>
      <WeightEditor />
    </>
  );
}
