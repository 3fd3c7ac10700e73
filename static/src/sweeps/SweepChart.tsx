import { scaleLinear } from "d3-scale";
import { useState } from "preact/hooks";
import { Axes, plotBox } from "../figures/Axes";
import { ARROWS, Catcher } from "../figures/Catcher";
import { Drawing, Figure, pointerAt, type Size } from "../figures/Figure";
import { circlePath } from "../figures/marks";
import type { SweepPlan, SweepRun } from "../generated/api";
import { t } from "../i18n";
import { currentScene } from "../layered/current";
import { exact } from "../numbers/format";
import { logScale } from "./scales";
import { openRun } from "./sweeping";
import { outcomeOf } from "./wording";

interface Props {
  plan: SweepPlan;
  runs: SweepRun[];
  /** Without a run that converged there are no times to show, so show where each ended. */
  timed: boolean;
  median?: number;
  opened?: SweepRun;
}

const BAND = 22;

const crossPath = (x: number, y: number) => `M${x - 2.5} ${y - 2.5}l5 5m0-5-5 5`;

function describe(run: SweepRun, over: SweepPlan["over"]): string {
  const { rate } = currentScene().symbols;
  const name = over === "seed" ? `${t("sweeps.seed")} ${run.seed}` : `${rate} = ${exact(run.rate)}`;
  return `${name} · ${outcomeOf(run)}`;
}

function Chart({ plan, runs, timed, median, opened, size }: Props & { size: Size }) {
  const [cursor, setCursor] = useState<number | null>(null);
  const box = plotBox(size);
  const [right, last] = [box.x + box.width, plan.seeds.length - 1];
  const x =
    plan.over === "seed"
      ? scaleLinear([0, last], [box.x + 4, right])
      : logScale(plan.rates[0], plan.rates[last], [box.x + 4, right]);
  const isPlotted = ({ status }: SweepRun) =>
    timed ? status === "converged" : status !== "diverged";
  const heightOf = (run: SweepRun) => (timed ? run.epochs : (run.error ?? run.weight_length));
  const heights = runs.filter(isPlotted).map(heightOf);
  const [low, high] = [Math.min(...heights), Math.max(0, ...heights)];
  const range = [box.y + box.height, box.y + BAND + 6];
  const y =
    low > 0 && high > 10 * low
      ? logScale(low / 1.3, high, range)
      : scaleLinear([0, high || 1], range).nice(3);
  const places = runs.map((run) => [
    x(run[plan.over]),
    isPlotted(run) ? y(heightOf(run)) : box.y + BAND / 2,
  ]);
  const nearest = (event: MouseEvent) => {
    const [across, down] = pointerAt(event);
    const gaps = places.map(([a, b]) => Math.hypot(a - across, b - down));
    return gaps.indexOf(Math.min(...gaps));
  };
  const marks = (converged: boolean) =>
    places
      .filter((_, i) => (runs[i].status === "converged") === converged)
      .map(([a, b]) => (converged ? circlePath(a, b, 2.6) : crossPath(a, b)))
      .join("");
  const read = runs[cursor ?? -1] ?? opened;
  const ending = runs[0]?.error === null ? "sweeps.weight_lengths" : "sweeps.final_error";
  return (
    <Drawing label={t("sweeps.sweep_figure")}>
      <rect class="never" {...box} height={BAND} rx={4} />
      <text class="end soft never-name" x={box.x - 4} y={box.y + 15}>
        {t(timed ? "sweeps.never" : "sweeps.overflowed")}
      </text>
      <Axes x={x} y={y} xName={t(`sweeps.${plan.over}`)} yName="" grid />
      {timed && median && (
        <line class="median" x1={box.x} x2={right} y1={y(median)} y2={y(median)} />
      )}
      {read && runs.includes(read) && (
        <path
          class="chosen-run"
          d={circlePath(...(places[runs.indexOf(read)] as [number, number]), 7)}
        />
      )}
      <path class="converged-runs" d={marks(true)} />
      <path class="other-runs" d={marks(false)} />
      <text class="start" x={0} y={box.y - 7} aria-live="polite">
        {read ? describe(read, plan.over) : t(timed ? "sweeps.time_taken" : ending)}
      </text>
      <Catcher
        class="catcher seeks"
        {...box}
        label={t("sweeps.choose_run")}
        onPointerMove={(event) => setCursor(nearest(event))}
        onPointerLeave={() => setCursor(null)}
        onClick={(event) => runs.length && openRun(runs[nearest(event)])}
        onKeyDown={(event) => {
          if (event.key === "Enter" && read) void openRun(read);
          const move = ARROWS[event.key]?.[0];
          if (!move) return;
          event.preventDefault();
          setCursor(Math.max(0, Math.min((cursor ?? -1) + move, runs.length - 1)));
        }}
      />
    </Drawing>
  );
}

export function SweepChart(props: Props) {
  return <Figure name="sweep">{(size) => <Chart {...props} size={size} />}</Figure>;
}
