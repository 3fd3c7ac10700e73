import type { MarkedAttempt, StudentWork } from "../generated/api";
import { t } from "../i18n";
import { outOf, timeText } from "./words";

interface Props {
  work: StudentWork;
  attempts: MarkedAttempt[];
  /** The receipt of the attempt whose answers are on screen. */
  chosen: string | null;
  choose: (receipt: string | null) => void;
}

/** The mark, and a receipt for each attempt. */
export function Attempts({ work, attempts, chosen, choose }: Props) {
  const most = work.assignment.points;
  const isAside = (attempt: MarkedAttempt) => work.set_aside.includes(attempt);
  return (
    <div class="card attempts">
      <h2>{t("homework.mark", { mark: outOf(work.total, most) })}</h2>
      {attempts.map((attempt) => (
        <p key={attempt.receipt} class="row">
          <b>{outOf(attempt.total, most)}</b>
          <span>{t("homework.receipt", { receipt: attempt.receipt })}</span>
          <span class="hint">
            {timeText(attempt.at)}
            {attempt.receipt === work.best && ` · ${t("homework.counts")}`}
            {isAside(attempt) && ` · ${t("homework.set_aside")}`}
          </span>
          <button
            type="button"
            class="link"
            onClick={() => choose(attempt.receipt === chosen ? null : attempt.receipt)}
          >
            {t(attempt.receipt === chosen ? "homework.stop_viewing" : "homework.view")}
          </button>
        </p>
      ))}
    </div>
  );
}
