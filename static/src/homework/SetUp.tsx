import "./homework.css";
import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { api, messageOf, Refused, ROOT } from "../api";
import type { AssignmentPreview, AssignmentSet, CourseExercise } from "../generated/api";
import { language, sentences, t } from "../i18n";
import { SharedUrl } from "../links/SharedUrl";
import { useLoaded, waiting } from "../waits";
import { Dialog } from "../widgets/Dialog";
import { CheckField, TextField } from "../widgets/Fields";
import { Menu } from "../widgets/Menu";
import { Refusal } from "../widgets/Refusal";
import { useAction } from "../widgets/useAction";
import { ExerciseEditor } from "./ExerciseEditor";
import { settingUp } from "./Opener";
import { PaperView } from "./PaperView";
import { BLANK, onScreen, type Plan, type Planned, plan, replaced, withTitle } from "./plan";
import { RuleFields } from "./RuleFields";

const PAUSE_MILLISECONDS = 300;
/** It outlives the dialog, since the teacher link cannot be shown again. */
const assigned = signal<AssignmentSet | null>(null);

function Links({ set: { id, key, student_link, teacher_link } }: { set: AssignmentSet }) {
  const another = () => {
    assigned.value = null;
  };
  return (
    <>
      <h3>{t("homework.student_link")}</h3>
      <SharedUrl
        label={t("homework.student_link")}
        url={student_link.url}
        loopback={student_link.loopback_only}
      />
      <h3>{t("homework.teacher_link")}</h3>
      <p class="slip">{t("homework.keep_secret")}</p>
      <SharedUrl
        label={t("homework.teacher_link")}
        url={teacher_link.url}
        loopback={false}
        qr={false}
      />
      <div class="row">
        <a class="button primary" href={`${ROOT}/homework/${id}/teacher#${key}`}>
          {t("homework.open_marks")}
        </a>
        <button type="button" onClick={another}>
          {t("homework.set_another")}
        </button>
      </div>
    </>
  );
}

/** A refusal, headed by the exercise or question that it is about. */
function located(error: unknown): string | null {
  if (!(error instanceof Refused)) return error ? messageOf(error) : null;
  const { field, message, detail } = error.problem;
  const [, exercise, question] = /^exercises\[(\d+)\](?:\.questions\[(\d+)\])?/.exec(field) ?? [];
  const [rule] = /^(title|instructions|attempts|deadline|roster)\b/.exec(field) ?? [];
  if (rule) return t("homework.about", { place: t(`homework.${rule}`), message });
  if (!exercise) return detail;
  const n = [exercise, question].filter(Boolean).map((index) => Number(index) + 1);
  const place = t(question ? "homework.question_n" : "homework.exercise_n", { n: n.join(".") });
  return t("homework.about", { place, message });
}

function usePreview(shown: Plan, student: string) {
  const { exercises, own_numbers, roster } = shown;
  const path = `/assignment-previews?${new URLSearchParams({ student })}`;
  const body = withTitle({ ...BLANK, exercises, own_numbers, roster });
  return useLoaded(
    "waits.homework",
    async (wait) => (exercises.length ? api<AssignmentPreview>(path, body, wait) : null),
    [exercises, own_numbers, roster, student, language.value],
    PAUSE_MILLISECONDS,
  );
}

function Form() {
  const seeded = useMemo(() => [onScreen()], []);
  const shown = plan.value === BLANK ? { ...BLANK, exercises: seeded } : plan.value;
  const { busy, problem, run, forget } = useAction();
  const change = (some: Partial<Plan>) => {
    forget();
    plan.value = { ...shown, ...some };
  };
  const add = (exercise: Planned) => change({ exercises: [...shown.exercises, exercise] });
  const [student, setStudent] = useState("1");
  const course = useLoaded(
    "waits.homework",
    (wait) => api<CourseExercise[]>("/course-homework", undefined, wait),
    [language.value],
  );
  const { reply: preview, error } = usePreview(shown, student);
  const assign = async () => {
    // From the signal: a field that was being typed in has only just committed.
    const latest = plan.value === BLANK ? shown : plan.value;
    assigned.value = await waiting("waits.homework", (wait) =>
      api<AssignmentSet>("/assignments", withTitle(latest), wait),
    );
    plan.value = BLANK;
  };
  return (
    <>
      {shown.exercises.map((exercise, place) => (
        <ExerciseEditor
          key={place}
          exercise={exercise}
          place={place}
          change={(next) => change({ exercises: replaced(shown.exercises, place, next) })}
        />
      ))}
      <div class="row">
        <button type="button" onClick={() => add(onScreen())}>
          {t("homework.add_on_screen")}
        </button>
        <Menu label={t("homework.add_from_course")} bordered>
          {course.reply?.map(({ lesson, exercise, reconstructed }) => (
            <button key={lesson} type="button" onClick={() => add(exercise)}>
              {exercise.title}
              {reconstructed && <span class="hint">{t("homework.reconstructed")}</span>}
            </button>
          ))}
        </Menu>
      </div>
      <RuleFields rules={shown} change={change} />
      <CheckField
        label={t("homework.own_numbers")}
        value={shown.own_numbers}
        commit={(own_numbers) => change({ own_numbers })}
      />
      {!error &&
        preview?.warnings.map(({ message }) => (
          <p key={message} class="slip" role="note">
            {message}
          </p>
        ))}
      <details class="more preview">
        <summary>{t("homework.preview")}</summary>
        <div>
          {shown.own_numbers && (
            <TextField label={t("homework.sample_id")} value={student} commit={setStudent} />
          )}
          {preview?.papers.map((paper, place) => (
            <PaperView key={place} paper={paper} place={place} form="key" />
          ))}
        </div>
      </details>
      <Refusal text={located(error) ?? problem} />
      <footer class="hand-in">
        <p class="hint">
          {sentences(
            !!preview?.roster.length && t("homework.roster_n", { n: preview.roster.length }),
            t("homework.practice"),
          )}
        </p>
        <button
          type="button"
          class="primary"
          disabled={busy || !shown.exercises.length}
          onClick={() => run(assign)}
        >
          {t("homework.assign")}
        </button>
      </footer>
    </>
  );
}

export function SetUp() {
  const close = () => {
    settingUp.value = false;
  };
  const set = assigned.value;
  return (
    <Dialog title={t(set ? "homework.is_set" : "homework.set")} onClose={close} wide={!set}>
      <div class="homework-form">{set ? <Links set={set} /> : <Form />}</div>
    </Dialog>
  );
}
