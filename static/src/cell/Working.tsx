import type { CellRecord } from "../generated/api";
import { t } from "../i18n";
import { brief } from "../numbers/format";
import { decimals } from "../shell/preferences";
import { Formula } from "../widgets/Formula";
import { currentCell, currentState } from "./current";

function lines({ before, leaked, arrivals, summed, fired, potential }: CellRecord): string[] {
  const { membrane, drive } = currentCell();
  const n = (value: number) => brief(value, decimals.value);
  const signed = (value: number) => `${value < 0 ? "−" : "+"} ${n(Math.abs(value))}`;
  const level = membrane.rest + drive;
  const leak =
    leaked === null
      ? t("cell.spike_sets", { potential: n(potential) })
      : `${n(level)} + (${n(before)} ${signed(-level)}) × exp(−0.1/${n(membrane.time_constant)}) = ${n(leaked)}`;
  if (summed === null || leaked === null) {
    return [leak, t(arrivals.length ? "cell.lost" : "cell.no_arrival"), t("cell.cannot_fire")];
  }
  const sum = `${n(leaked)} ${arrivals.map(({ change }) => signed(change)).join(" ")} = ${n(summed)}`;
  return [
    leak,
    arrivals.length ? sum : t("cell.no_arrival"),
    t(fired ? "cell.fires" : "cell.stays", {
      potential: n(summed),
      threshold: n(membrane.threshold),
    }),
  ];
}

export function Working() {
  const { record } = currentState();
  const shown = record ? lines(record) : ["leak", "add", "compare"].map((s) => t(`cell.how_${s}`));
  const lit = [false, !!record?.arrivals.length, !!record?.fired];
  const level = currentCell().drive ? "+ D\\,(1 - e^{-t/\\tau})" : "";
  return (
    <div class="cell-working">
      <dl>
        {["leak", "add", "compare"].map((stage, index) => (
          <div key={stage} class={lit[index] ? "lit" : ""}>
            <dt>
              {index + 1} {t(`cell.stage_${stage}`)}
            </dt>
            <dd>{shown[index]}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">{t("cell.closed_form")}</p>
      <Formula tex={`V(t) = V_0 ${level} + \\sum_{t_k \\le t} w_k\\, e^{-(t - t_k)/\\tau}`} />
    </div>
  );
}
