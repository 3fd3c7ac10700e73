import { scaleLinear } from "d3-scale";
import { Axes, Clipped, plotBox } from "../figures/Axes";
import { Drawing, Figure, type Size } from "../figures/Figure";
import { linePath, markPath } from "../figures/marks";
import { classColour } from "../figures/palette";
import type { Race } from "../generated/api";
import { t } from "../i18n";
import { logScale } from "./scales";

export type Measure = "errors" | "mistakes" | "weight_lengths";

interface Props {
  race: Race;
  measure: Measure;
  lit: number | null;
}

// Beyond this ratio between the longest and the shortest run, time goes on a log scale.
const UNEVEN = 12;
// An error that grows past this many times its start leaves by the top of the chart.
const HEADROOM = 2;

/** Orange and blue mean negative and positive, so the first racers take other colours. */
export const racerColour = (index: number) => (index ? classColour(index + 1) : "var(--ink)");

function Chart({ race: { racers, epoch_steps }, measure, lit, size }: Props & { size: Size }) {
  const box = plotBox(size);
  const lengths = racers.map(({ epochs }) => Math.max(epochs, 1));
  const [longest, across] = [Math.max(...lengths), [box.x, box.x + box.width]];
  const uneven = longest > UNEVEN * Math.min(...lengths);
  const x = uneven ? logScale(1, longest, across) : scaleLinear([0, longest], across);
  const curves = racers.map((racer) => racer[measure] ?? []);
  const highest = Math.max(...curves.map((values) => Math.max(0, ...values)));
  const start = Math.max(...curves.map((values) => values[0] ?? 0));
  const top = measure === "errors" && start ? Math.min(highest, HEADROOM * start) : highest;
  const y = scaleLinear([0, top || 1], [box.y + box.height, box.y]).nice(4);
  const lines = curves.map((values, index) =>
    values.map((value, i): [number, number] => [x(racers[index].steps[i] / epoch_steps), y(value)]),
  );
  return (
    <Drawing label={t("sweeps.race_figure")}>
      <Axes
        x={x}
        y={y}
        xName={t(uneven ? "sweeps.log_epochs" : "shell.epochs")}
        yName={t(`sweeps.${measure}`)}
        wholeY={measure === "mistakes"}
        grid
        wholeX
      />
      <Clipped box={{ x: box.x - 7, y: box.y - 7, width: box.width + 14, height: box.height + 14 }}>
        {lines.map((points, index) => (
          <g
            key={index}
            class={`series racer ${index === lit ? "lit" : ""}`}
            style={{ color: racerColour(index) }}
          >
            <path d={linePath(points)} />
            {points.slice(-1).map(([across, down]) => (
              <path key={0} class="now" d={markPath(index + 1, across, Math.max(down, -99), 3)} />
            ))}
          </g>
        ))}
      </Clipped>
    </Drawing>
  );
}

export function RaceChart(props: Props) {
  return <Figure name="compare">{(size) => <Chart {...props} size={size} />}</Figure>;
}
