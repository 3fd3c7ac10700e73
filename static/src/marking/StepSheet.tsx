import type { GivenStep } from "../generated/api";
import { t } from "../i18n";
import { currentExperiment, currentScene } from "../layered/current";
import { brief } from "../numbers/format";
import { choicesOf } from "../textbooks/formulas";
import { AnswerGrid } from "./AnswerGrid";
import { asksOf, blankOf, inLayer, keyOf, labelOf, layoutOf, shownRows } from "./questions";
import { marksOf, type Sheet, sheet } from "./sheet";

const [GIVEN_DECIMALS, MOST_LISTED] = [6, 12];

function vector(values: number[]): string {
  const listed = values.slice(0, MOST_LISTED).map((value) => brief(value, GIVEN_DECIMALS));
  if (values.length > MOST_LISTED) listed.push("…");
  return values.length > 1 ? `(${listed.join(", ")})` : listed[0];
}

/** The rule and the units, since the dialog covers the settings. */
export function Method() {
  const [experiment, { symbols }] = [currentExperiment(), currentScene()];
  const { rule, momentum, batch } = experiment.learning;
  const units = experiment.network.layers.map(
    ({ transfer, scale }) =>
      t(`names.transfer_${transfer}`) + (scale === 1 ? "" : ` (λ = ${scale})`),
  );
  const facts = [
    t(`names.rule_${rule}`),
    [...new Set(units)].join(" → "),
    ...choicesOf(experiment, symbols).map(
      ({ value, options }) => options.find(([option]) => option === value)?.[1],
    ),
    momentum > 0 && `${symbols.momentum} = ${momentum}`,
    batch !== 1 &&
      t("marking.batch", { size: batch === "all" ? currentScene().epoch_steps : batch }),
  ];
  return <p class="hint">{facts.filter(Boolean).join(" · ")}</p>;
}

export function StartingWeights({ of: { givens } }: { of: Sheet }) {
  return (
    <div class="check-grids check-givens">
      {givens.layers.map((weights, layer) => (
        <AnswerGrid
          key={layer}
          label={inLayer(t("marking.given_weights", { step: givens.start }), layer)}
          cells={shownRows(weights).map((row) => row.map((value) => vector([value])))}
          {...layoutOf(givens, layer, "weights")}
        />
      ))}
    </div>
  );
}

export function StepSheet({ of, given }: { of: Sheet; given: GivenStep }) {
  const { symbols } = currentScene();
  const title = t("marking.step", { step: given.step });
  return (
    <section aria-label={title}>
      <p class="check-question">
        <b>{title}</b>
        <span>{`${symbols.input} = ${vector(given.input)}`}</span>
        {given.target && <span>{`${symbols.target} = ${vector(given.target)}`}</span>}
        <span>{`${symbols.rate} = ${vector([given.rate])}`}</span>
      </p>
      <div class="check-grids">
        {asksOf(given.step).map((ask) => {
          const cells = of.typed[keyOf(ask)] ?? blankOf(of.givens, ask);
          return (
            <AnswerGrid
              key={keyOf(ask)}
              label={labelOf(ask)}
              cells={cells}
              onChange={(typed) => {
                const now = sheet.peek() ?? of;
                sheet.value = { ...now, typed: { ...now.typed, [keyOf(ask)]: typed } };
              }}
              {...layoutOf(of.givens, ask.layer, ask.quantity)}
              {...marksOf(ask, cells)}
            />
          );
        })}
      </div>
    </section>
  );
}
