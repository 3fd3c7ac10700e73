import { signal } from "@preact/signals";
import { type Series, TimeChart } from "../../figures/TimeChart";
import { t } from "../../i18n";
import { fixed } from "../../numbers/format";
import { decimals } from "../../shell/preferences";
import { CheckField } from "../../widgets/Fields";
import { currentFrame, currentScene } from "../current";
import { headline } from "./Score";

const logarithmic = signal(false);

export function ErrorChart() {
  const { error, test_error, figures } = currentFrame();
  const { symbols, test_rows } = currentScene();
  const series: Series[] = [
    { name: test_rows.length ? t("layered.training") : symbols.error, column: 0, now: error },
  ];
  if (test_rows.length)
    series.push({
      name: t("layered.test"),
      column: 1,
      now: test_error,
      look: "dashed",
      colour: "var(--soft)",
    });
  return (
    <>
      <div class="caption">
        <p>
          {series.map(({ name, now, look }) => (
            <span key={name} class={`legend ${look ?? ""}`}>
              {name} <b data-testid="error">{now === null ? "–" : fixed(now, decimals.value)}</b>
            </span>
          ))}
          {series.length === 1 && headline(figures.train)}
        </p>
        <CheckField
          label={t("layered.log")}
          value={logarithmic.value}
          commit={(on) => {
            logarithmic.value = on;
          }}
        />
      </div>
      <TimeChart
        name="error"
        label={t("layered.error")}
        yName={symbols.error}
        series={series}
        log={logarithmic.value}
      />
    </>
  );
}
