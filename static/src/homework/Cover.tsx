import type { AssignmentCover, Deadline } from "../generated/api";
import { t } from "../i18n";
import { dueText } from "./words";

/** The rules in a line, and the teacher's instructions. `due` is a student's own deadline. */
export function Cover({ cover, due }: { cover: AssignmentCover; due?: Deadline | null }) {
  const deadline = due ?? cover.deadline;
  const release = cover.solutions === "after_deadline" && !deadline ? "held" : cover.solutions;
  return (
    <div class="cover">
      <p class="hint">
        <span>{t("homework.points_in_all", { n: cover.points })}</span>
        <span>{t("homework.attempts_n", { n: cover.attempts })}</span>
        {deadline && <span>{dueText(deadline)}</span>}
        <span>{t("homework.solutions_when", { when: t(`homework.release_${release}`) })}</span>
      </p>
      {cover.instructions && <p class="teacher-words">{cover.instructions}</p>}
    </div>
  );
}
