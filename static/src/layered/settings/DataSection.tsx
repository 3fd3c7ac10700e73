import { useState } from "preact/hooks";
import type { Data, Generator } from "../../generated/api";
import { t } from "../../i18n";
import { count } from "../../numbers/format";
import { announce } from "../../run/documents";
import { lazy } from "../../shell/lazy";
import { Field, NumberField, SelectField, TextField } from "../../widgets/Fields";
import { Icon } from "../../widgets/Icon";
import { More, Section } from "../../widgets/Section";
import { restartWith } from "../changes";
import { currentExperiment, currentSamples } from "../current";
import { featureName } from "../names";
import { outputLayer, withData, withLayer } from "../reshape";
import { ignoresTargets } from "../rules";
import { addRow, SampleTable } from "./SampleTable";

const SetPicker = lazy(async () => (await import("./SetPicker")).SetPicker);
const SamplesDialog = lazy(async () => (await import("./SamplesDialog")).SamplesDialog);
const LISTED = ["and", "or", "nand", "nor", "xor", "parity"];

const setData = (data: Partial<Data>) => restartWith((document) => withData(document, data));

function GeneratorFields({ generator }: { generator: Generator }) {
  const set = (changes: Partial<Generator>) => setData({ generator: { ...generator, ...changes } });
  const setClasses = (classes: number) =>
    restartWith((document) => {
      const changed = withData(document, { generator: { ...generator, classes } });
      const single = classes === 2 && outputLayer(document).transfer !== "softmax";
      return ignoresTargets(document.learning.rule)
        ? changed
        : withLayer(changed, -1, { size: single ? 1 : classes });
    });
  const setBits = (bits: number) =>
    restartWith((document) =>
      withLayer(withData(document, { generator: { ...generator, bits }, features: null }), 0, {
        weights: null,
        frozen: [],
        cut: [],
      }),
    );
  const numbers = (from: number, to: number) =>
    Array.from({ length: to - from + 1 }, (_, i) => [from + i, String(from + i)] as const);
  if (generator.name === "parity") {
    return (
      <SelectField
        label={t("layered.bits")}
        value={generator.bits}
        options={numbers(2, 8)}
        commit={setBits}
      />
    );
  }
  if (LISTED.includes(generator.name)) return null;
  return (
    <>
      {generator.name === "blobs" && (
        <SelectField
          label={t("layered.classes")}
          value={generator.classes}
          options={numbers(2, 6)}
          commit={setClasses}
        />
      )}
      <NumberField
        label={t("layered.samples")}
        value={generator.samples}
        commit={(samples) => set({ samples })}
      />
      <NumberField
        label={t("layered.noise")}
        value={generator.noise}
        commit={(noise) => set({ noise })}
      />
    </>
  );
}

function Features({ inputs }: { inputs: number }) {
  const raw = Array.from({ length: inputs }, (_, i) => `x${i + 1}`);
  const chosen = currentExperiment().data.features ?? raw;
  const choose = (features: string[]) =>
    setData({ features: String(features) === String(raw) ? null : features });
  if (inputs > 3) {
    return (
      <TextField
        label={t("layered.features")}
        value={currentExperiment().data.features?.join(", ") ?? ""}
        placeholder="x1, x2^2, x1*x3"
        commit={(text) => choose(text.trim() ? text.trim().split(/[\s,，]+/) : raw)}
      />
    );
  }
  const products = raw.flatMap((first, i) =>
    raw.slice(i + 1).map((second) => `${first}*${second}`),
  );
  const offered = [
    ...raw,
    ...raw.map((x) => `${x}^2`),
    ...products,
    ...raw.map((x) => `sin(${x})`),
  ];
  const toggled = (feature: string) =>
    chosen.includes(feature) ? chosen.filter((other) => other !== feature) : [...chosen, feature];
  return (
    <div class="chips" role="group" aria-label={t("layered.features")}>
      {offered.map((feature) => (
        <button
          type="button"
          key={feature}
          aria-pressed={chosen.includes(feature)}
          disabled={!toggled(feature).length}
          onClick={() => announce(choose(toggled(feature)))}
        >
          {featureName(feature)}
        </button>
      ))}
    </div>
  );
}

export function DataSection() {
  const [dialog, setDialog] = useState<"sets" | "samples" | null>(null);
  const { data } = currentExperiment();
  const { inputs, targets } = currentSamples();
  const small = inputs.length <= 8 && inputs[0].length + (targets?.[0].length ?? 0) <= 6;
  const sampled = data.generator && !LISTED.includes(data.generator.name);
  const shares = [...new Set([0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, data.test_fraction])].sort();
  const occasional = (
    <>
      <SelectField
        label={t("layered.held_out")}
        value={data.test_fraction}
        options={shares.map((share) => [share, `${Math.round(share * 100)}%`])}
        commit={(test_fraction) => setData({ test_fraction })}
      />
      <Features inputs={inputs[0].length} />
    </>
  );
  return (
    <Section title={t("layered.data")}>
      <Field label={t("layered.set")}>
        {(id) => (
          <button type="button" id={id} class="picker" onClick={() => setDialog("sets")}>
            {data.generator
              ? t(`names.set_${data.generator.name}`)
              : t("layered.typed_set", { count: count(inputs.length) })}
            <Icon name="down" />
          </button>
        )}
      </Field>
      {data.generator && <GeneratorFields generator={data.generator} />}
      {small ? <SampleTable /> : occasional}
      <div class="row">
        {small && (
          <button type="button" class="link" onClick={addRow}>
            {t("layered.add_row")}
          </button>
        )}
        <button type="button" class="link" onClick={() => setDialog("samples")}>
          {t("layered.edit_samples")}
        </button>
        {(sampled || data.test_fraction > 0) && (
          <button
            type="button"
            class="link"
            onClick={() => announce(setData({ seed: data.seed + 1 }))}
          >
            {t(sampled ? "layered.new_samples" : "layered.new_split")}
          </button>
        )}
      </div>
      <More>
        {small && occasional}
        <SelectField
          label={t("layered.scaling")}
          value={data.scaling}
          options={(["none", "standard", "range"] as const).map((name) => [
            name,
            t(`layered.scaling_${name}`),
          ])}
          commit={(scaling) => setData({ scaling })}
        />
      </More>
      {dialog === "sets" && <SetPicker onClose={() => setDialog(null)} />}
      {dialog === "samples" && <SamplesDialog onClose={() => setDialog(null)} />}
    </Section>
  );
}
