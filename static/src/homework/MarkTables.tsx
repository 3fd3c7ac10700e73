import type { ComponentChildren } from "preact";
import type { ClassMarks, StudentMarks } from "../generated/api";
import { sentences, t } from "../i18n";
import { outOf, timeText } from "./words";

interface TableProps {
  title: string;
  note?: string;
  headings: string[];
  children: ComponentChildren;
}

function MarkTable({ title, note, headings, children }: TableProps) {
  return (
    <section class="card">
      <h2>{title}</h2>
      {note && <p class="hint">{note}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="mark-table" tabIndex={0}>
        <table class="numbers" aria-label={title}>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{children}</tbody>
        </table>
      </div>
    </section>
  );
}

function statusText({ status, submitted_at, extension }: StudentMarks): string {
  const text = submitted_at ? timeText(submitted_at) : t(`homework.status_${status}`);
  return extension ? `${text} · ${t("homework.extended")}` : text;
}

export function ByStudent({ marks, open }: { marks: ClassMarks; open: (id: string) => void }) {
  const { students, questions } = marks;
  const done = students.filter(({ status }) => status === "submitted").length;
  const after = ["attempts", "submitted"].map((name) => t(`homework.${name}`));
  const tally = t("homework.tally", {
    done,
    all: students.length,
    missing: students.length - done,
  });
  const starred = students.some(({ overridden }) => overridden.length);
  return (
    <MarkTable
      title={t("homework.by_student")}
      note={sentences(tally, starred && `* ${t("homework.overridden")}`)}
      headings={[
        t("homework.student"),
        t("homework.total"),
        ...questions.map(({ id }) => id),
        ...after,
      ]}
    >
      {students.map((row) => (
        <tr key={row.id}>
          <th scope="row">
            <button type="button" class="link" onClick={() => open(row.id)}>
              {row.id} {row.name}
            </button>
          </th>
          <td>
            <b>{row.total ?? "–"}</b>
          </td>
          {questions.map(({ id }) => (
            <td key={id}>
              {row.points[id] ?? "–"}
              {row.overridden.includes(id) && "*"}
            </td>
          ))}
          <td>{row.attempts}</td>
          <td class="hint">
            {row.submitted_at ? statusText(row) : <mark>{statusText(row)}</mark>}
          </td>
        </tr>
      ))}
    </MarkTable>
  );
}

export function ByQuestion({ marks }: { marks: ClassMarks }) {
  const headings = ["question", "mean", "full_marks"].map((name) => t(`homework.${name}`));
  return (
    <MarkTable title={t("homework.by_question")} headings={headings}>
      {marks.questions.map(({ id, exercise, question, mean, full_marks, marked }) => (
        <tr key={id}>
          <th scope="row">
            {id} {exercise} · {t(`homework.ask_${question.ask}`)}
          </th>
          <td>{outOf(mean, question.points)}</td>
          <td>{outOf(full_marks, marked)}</td>
        </tr>
      ))}
    </MarkTable>
  );
}

export function Slips({ marks: { slips, students } }: { marks: ClassMarks }) {
  return (
    <section class="card slips">
      <h2>{t("homework.commonest_slips")}</h2>
      {!slips.length && <p class="hint">{t("homework.no_slips")}</p>}
      {slips.map(({ name, title, students: count }) => (
        <details key={name}>
          <summary>
            {title} <b>{count}</b>
          </summary>
          <p class="hint">
            {students
              .filter((row) => row.slips.includes(name))
              .map((row) => row.name || row.id)
              .join(", ")}
          </p>
        </details>
      ))}
    </section>
  );
}
