import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { currentExperiment } from "../layered/current";
import { step } from "../run/store";
import { playing, seek } from "../run/transport";
import { Select } from "../widgets/Fields";
import { isCut } from "./questions";
import { StartingWeights, StepSheet } from "./StepSheet";
import { begin, check, isBegun, marked, precision, problem, type Sheet, sheet } from "./sheet";
import "./check.css";

const PRECISIONS = [2, 3, 4, 5, 6];

function Feedback() {
  const report = marked.value?.report;
  const [likeliest, ...others] = report?.slips ?? [];
  const follows = report?.marks.some((mark) => mark.cells.flat().includes("follow_through"));
  return (
    <div class="check-feedback" role="status">
      {problem.value ? (
        <p class="refusal">{problem.value}</p>
      ) : report ? (
        <>
          <p>{likeliest ? <mark>{likeliest.message}</mark> : <b>{report.summary}</b>}</p>
          <p class="hint">
            {likeliest && `${report.summary} `}
            {others.length > 0 &&
              `${t("marking.others", { slips: others.map((slip) => slip.title).join(" / ") })} `}
            {follows && t("marking.follows")}
          </p>
        </>
      ) : (
        <p class="hint">{t("marking.hint")}</p>
      )}
    </div>
  );
}

function Working({ of }: { of: Sheet }) {
  const { givens, length, experiment } = of;
  const form = useRef<HTMLFormElement>(null);
  const here = playing.value ? givens.start : step.value;
  useEffect(() => {
    form.current?.querySelector(".first")?.scrollIntoView({ block: "nearest" });
  }, [marked.value]);

  if (!givens.steps.length) {
    return (
      <div class="row">
        <p class="hint">{t("marking.ended")}</p>
        <button type="button" onClick={() => seek(0)}>
          {t("marking.to_start")}
        </button>
      </div>
    );
  }
  return (
    <form
      class="check-sheet"
      ref={form}
      aria-label={t("marking.title")}
      onSubmit={(event) => {
        event.preventDefault();
        if (isBegun()) void check(of);
      }}
    >
      <div class="check-steps">
        <StartingWeights of={of} />
        {givens.layers.some(isCut) && <p class="hint">{t("marking.cut")}</p>}
        {givens.steps.slice(0, length).map((given) => (
          <StepSheet key={given.step} of={of} given={given} />
        ))}
        <div class="row">
          {length < givens.steps.length && (
            <button
              type="button"
              onClick={() => {
                sheet.value = { ...of, length: length + 1 };
              }}
            >
              {t("marking.add_step", { step: givens.steps[length].step })}
            </button>
          )}
          {isBegun() && (
            <button type="button" class="link" onClick={() => begin(experiment, here, false)}>
              {t("marking.again", { step: here })}
            </button>
          )}
        </div>
      </div>
      <div class="check-bar">
        <Feedback />
        <Select
          label={t("marking.precision")}
          value={precision.value}
          options={PRECISIONS.map((digits) => [digits, t("marking.decimals", { digits })] as const)}
          commit={(digits) => {
            precision.value = digits;
            if (marked.peek() && isBegun()) void check(of);
          }}
        />
        <button type="submit" class="primary" disabled={!isBegun()}>
          {t("marking.title")}
        </button>
      </div>
    </form>
  );
}

/** Asks about the steps after the one on screen, whose numbers the page has not shown yet. */
export function CheckTab() {
  const [experiment, now] = [currentExperiment(), sheet.value];
  const current = now?.experiment === experiment;
  // Once something is typed, the sheet stays where it is while the run moves.
  const start = playing.value ? null : current && isBegun() ? now.givens.start : step.value;
  useEffect(() => {
    if (start === null || (current && start === now.givens.start)) return;
    void begin(experiment, start, true);
  }, [experiment, start]);

  if (current) return <Working of={now} />;
  return <p class="hint">{problem.value ?? (playing.value && t("marking.pause"))}</p>;
}
