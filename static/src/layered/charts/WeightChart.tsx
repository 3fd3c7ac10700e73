import { useEffect } from "preact/hooks";
import { type Series, TimeChart } from "../../figures/TimeChart";
import { t } from "../../i18n";
import { changeView } from "../../run/connection";
import { currentFrame, currentScene, pointed, sameSpot, sourcesOf } from "../current";
import { spotName } from "../names";
import { readWeight } from "../readings";

// The curve's first columns are the two errors.
const FIRST_COLUMN = 2;

export function WeightChart() {
  useEffect(() => {
    changeView({ weights_over_time: true });
    return () => changeView({ weights_over_time: false });
  }, []);
  const spots = currentScene().tracked.map(([layer, neuron, source]) => ({
    layer,
    neuron,
    source,
  }));
  const series = spots.map((spot, index): Series => {
    const now = readWeight(spot).value;
    const look = sameSpot(pointed.value, spot) ? "lit" : "thin";
    return {
      name: spotName(spot),
      column: FIRST_COLUMN + index,
      now,
      look,
      colour: `var(--${now < 0 ? "negative" : "positive"})`,
    };
  });
  const all = currentFrame().layers.reduce(
    (sum, layer) => sum + layer.weights.length * sourcesOf(layer).length,
    0,
  );
  return (
    <>
      <div class="caption">
        <p>
          {all > spots.length
            ? t("layered.some_weights", { shown: spots.length, all })
            : t("layered.all_weights")}
        </p>
      </div>
      <TimeChart
        name="weights-over-time"
        label={t("layered.weights_over_time")}
        yName="w"
        series={series}
        named
        onPoint={(index) => {
          pointed.value = index === null ? null : spots[index];
        }}
      />
    </>
  );
}
