import { classColour } from "../figures/palette";
import { TimeChart } from "../figures/TimeChart";
import { t } from "../i18n";
import { brief } from "../numbers/format";
import { decimals } from "../shell/preferences";
import { currentGraph, currentState, EACH, ENERGY, FIRING } from "./current";

/** Past the two colours that mean negative and positive. */
export const patternColour = (index: number) => classColour(2 + (index % 8));

export function Energy() {
  const { energy } = currentState();
  if (energy === null) return <p class="hint">{t("graph.no_energy")}</p>;
  const series = [{ name: "E", column: ENERGY, now: energy }];
  return (
    <>
      <div class="caption">
        <b data-testid="energy">E = {brief(energy, decimals.value)}</b>
      </div>
      <TimeChart
        name="energy"
        label={t("graph.energy")}
        yName="E"
        series={series}
        whole={!!currentGraph().memory}
      />
    </>
  );
}

export function Activity() {
  const [{ nodes }, { outputs }] = [currentGraph(), currentState()];
  const now = nodes.filter(({ signal }, index) => !signal && outputs[index] > 0).length;
  const name = t("graph.activity");
  return (
    <TimeChart
      name="activity"
      label={name}
      yName=""
      series={[{ name, column: FIRING, now }]}
      whole
    />
  );
}

export function Overlap() {
  const series = currentState().overlaps.map((now, index) => ({
    name: `#${index + 1}`,
    column: EACH + index,
    colour: patternColour(index),
    now,
  }));
  return <TimeChart name="overlap" label={t("graph.overlap")} yName="m" series={series} named />;
}
