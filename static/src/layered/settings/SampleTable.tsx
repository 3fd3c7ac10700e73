import { t } from "../../i18n";
import { brief, tick } from "../../numbers/format";
import { announce } from "../../run/documents";
import { revealed } from "../../run/transport";
import { NumberInput } from "../../widgets/Fields";
import { IconButton } from "../../widgets/Icon";
import { currentExperiment, currentSamples, currentScene } from "../current";
import { inputName, neuronName, targetName } from "../names";
import { readableFrame } from "../readable";
import { removeSample, setSample } from "../samples";

/** The cells change with the document only, so they skip the frames in between. */
function Cells({ row }: { row: number }) {
  const { inputs, targets } = currentSamples();
  const [input, target] = [inputs[row], currentScene().supervised ? targets?.[row] : undefined];
  if (!input) return null;
  const cell = (
    name: string,
    value: number,
    commit: (typed: number) => ReturnType<typeof setSample>,
  ) => (
    <td key={name}>
      <NumberInput
        label={t("layered.cell", { name, sample: row + 1 })}
        value={value}
        commit={commit}
      />
    </td>
  );
  // Read afresh: another cell of this row may have changed since this one was drawn.
  const now = () => [currentSamples().inputs[row], currentSamples().targets?.[row]] as const;
  return (
    <>
      {input.map((value, i) =>
        cell(inputName(i), value, (typed) => setSample(row, now()[0].with(i, typed), now()[1])),
      )}
      {target?.map((value, k) =>
        cell(targetName(k), value, (typed) => setSample(row, now()[0], now()[1]?.with(k, typed))),
      )}
    </>
  );
}

export function addRow(): Promise<void> {
  const { inputs, targets } = currentSamples();
  return announce(setSample(inputs.length, inputs[inputs.length - 1], targets?.at(-1)));
}

/** Editable samples, with the network's output for each. `full` adds numbers and delete buttons. */
export function SampleTable({ full }: { full?: boolean }) {
  const { inputs, targets } = currentSamples();
  const { supervised, test_rows } = currentScene();
  const { record, figures } = readableFrame();
  const { layers } = currentExperiment().network;
  const columns = inputs[0].length + (supervised ? (targets?.[0].length ?? 0) : 0);
  const outputs =
    full || columns + figures.outputs[0].length <= 5 ? [...figures.outputs[0].keys()] : [];
  const moment = record ? t(revealed("update") ? "layered.after" : "layered.before") : "";
  return (
    <table class={`numbers sample-table ${full ? "full" : ""}`}>
      <thead>
        <tr>
          {full && <th>#</th>}
          {inputs[0].map((_, i) => (
            <th key={i}>{inputName(i)}</th>
          ))}
          {supervised && targets?.[0].map((_, k) => <th key={k}>{targetName(k)}</th>)}
          {outputs.map((k) => (
            <th key={k} class="answer">
              {neuronName(layers.length - 1, k)} {outputs.length === 1 && <small>{moment}</small>}
            </th>
          ))}
          {full && <td />}
        </tr>
      </thead>
      <tbody>
        {figures.outputs.map((answer, index) => {
          const row = figures.first_row + index;
          return (
            <tr key={row} class={record?.sample === row ? "current" : ""}>
              {full && (
                <th>{test_rows.includes(row) ? `${row + 1} ${t("layered.test")}` : row + 1}</th>
              )}
              <Cells row={row} />
              {outputs.map((k) => (
                <td key={k} class="answer">
                  {Math.abs(answer[k]) < 1e4
                    ? brief(answer[k], 3)
                    : tick(Number(answer[k].toPrecision(1)))}
                </td>
              ))}
              {full && (
                <td>
                  <IconButton
                    icon="erase"
                    label={t("layered.delete_sample", { sample: row + 1 })}
                    onClick={() => announce(removeSample(row))}
                  />
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
