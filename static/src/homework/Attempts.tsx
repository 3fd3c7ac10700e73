import type { MarkedAttempt, StudentWork } from "../generated/api";
import { t } from "../i18n";
import { outOf, questionName, timeText } from "./words";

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

/** A paper is many screens long on a phone, so this leads to the questions that need work. */
export function LostMarks({ work, attempt }: { work: StudentWork; attempt: MarkedAttempt }) {
  const lost = work.papers.flatMap(({ questions }, place) =>
    questions
      .map(({ points }, index) => ({ name: questionName(place, index), points }))
      .filter(({ name, points }) => (work.overrides[name] ?? attempt.points[name]) < points),
  );
  const goTo = (name: string) => {
    const question = document.querySelector(`[data-question="${name}"]`);
    // An exercise's feedback stands just above its first question.
    (question?.matches("section:first-of-type")
      ? question.closest(".paper")
      : question
    )?.scrollIntoView();
  };
  if (!lost.length) return null;
  return (
    <p class="row">
      {t("homework.lost_marks")}
      {lost.map(({ name }) => (
        <button key={name} type="button" onClick={() => goTo(name)}>
          {name}
        </button>
      ))}
    </p>
  );
}
