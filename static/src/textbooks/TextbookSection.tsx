import "./textbooks.css";
import { api, messageOf } from "../api";
import type { Conventions, LayeredExperiment, RewriteReply } from "../generated/api";
import { t } from "../i18n";
import { currentExperiment, currentScene } from "../layered/current";
import { type Outcome, revise } from "../run/documents";
import { step } from "../run/store";
import { CheckField, NumberField, Select, SelectField } from "../widgets/Fields";
import { More, Section } from "../widgets/Section";
import { choicesOf, thresholdLayer } from "./formulas";

type Textbook = LayeredExperiment["textbook"];
const TEXTBOOKS: Textbook[] = ["han", "zurada", "hagan", "fausett", "li_hang", "modern"];
const LONGEST_REPLAY = 1e6;

/** The cursor stays, so that one step can be compared under two conventions. */
async function rewrite(wish: { textbook?: Textbook; conventions?: Partial<Conventions> }): Outcome {
  try {
    const experiment = currentExperiment();
    const { changes } = await api<RewriteReply>("/textbooks/apply", { experiment, ...wish });
    const kept = step.peek() <= LONGEST_REPLAY ? step.peek() : 0;
    return await revise((current) => ({ ...current, ...changes }), { step: kept });
  } catch (error) {
    return messageOf(error);
  }
}

export function TextbookSection() {
  const document = currentExperiment();
  const { rule, learn_offsets } = document.learning;
  const layer = thresholdLayer(document);
  const offsetsCanLearn = document.network.offset !== "none" && rule !== "none";
  const margin = layer && (
    <NumberField
      label={t("textbooks.margin")}
      value={layer.margin}
      commit={(margin) => rewrite({ conventions: { margin } })}
    />
  );
  return (
    <Section title={t("textbooks.conventions")}>
      <SelectField
        label={t("textbooks.textbook")}
        value={document.textbook}
        options={TEXTBOOKS.map((id) => [id, t(`textbooks.${id}`)])}
        commit={(textbook) => rewrite({ textbook })}
      />
      <div class="conventions">
        {choicesOf(document, currentScene().symbols).map(({ name, value, options }) => (
          <Select
            key={name}
            label={t(`textbooks.${name}`)}
            value={value}
            options={options}
            commit={(chosen) => rewrite({ conventions: { [name]: chosen } })}
          />
        ))}
      </div>
      {!!layer?.margin && margin}
      {offsetsCanLearn && (
        <CheckField
          label={t(`textbooks.learn_${document.network.offset}`)}
          value={learn_offsets}
          commit={(learn_offsets) => rewrite({ conventions: { learn_offsets } })}
        />
      )}
      {layer?.margin === 0 && <More>{margin}</More>}
    </Section>
  );
}
