// Worksheets or answer keys, a student to a sheet where each has their own numbers.

import { useState } from "preact/hooks";
import type { StudentWork } from "../generated/api";
import { language, t } from "../i18n";
import { useLoaded } from "../waits";
import { CheckField } from "../widgets/Fields";
import { Refusal } from "../widgets/Refusal";
import { Cover } from "./Cover";
import { PaperView } from "./PaperView";
import type { TeacherProps } from "./TeacherDialogs";

export type PrintForm = "worksheet" | "key";
const LINE = "_".repeat(16);

function Sheet({ work, form }: { work: StudentWork; form: PrintForm }) {
  const { title } = work.assignment;
  return (
    <div class="print-copy">
      <h1>{form === "key" ? t("homework.key_of", { title }) : title}</h1>
      {(work.student || form === "worksheet") && (
        <p>
          {t("homework.student_id")} {work.student || LINE} {t("homework.name")} {work.name || LINE}
        </p>
      )}
      <Cover cover={work.assignment} due={work.deadline} />
      {work.papers.map((paper, place) => (
        <PaperView key={place} paper={paper} place={place} form={form} />
      ))}
    </div>
  );
}

export function Printing({ form, marks, server, close }: TeacherProps & { form: PrintForm }) {
  const [worked, setWorked] = useState(false);
  const own = marks.assignment.own_numbers;
  const students = own && marks.students.length ? marks.students.map(({ id }) => id) : [""];
  const { reply, problem } = useLoaded(
    "waits.homework",
    async ({ signal, report }) => {
      const quiet = server.during({ signal, report: () => {} });
      const copies = [];
      // One at a time, so that a large class does not crowd out those who are working.
      for (const student of students) {
        const query = new URLSearchParams({ student, worked: String(worked) });
        copies.push(await quiet.get<StudentWork>(`/copy?${query}`));
        report(copies.length / students.length);
      }
      return { copies, worked };
    },
    [worked, language.value],
  );
  const copies = reply?.worked === worked ? reply.copies : null;
  return (
    <main class="homework print-copies">
      <div class="row print-tools">
        <button type="button" onClick={close}>
          {t("homework.back_to_marks")}
        </button>
        <button type="button" class="primary" disabled={!copies} onClick={() => print()}>
          {t(copies ? "homework.print" : "homework.preparing")}
        </button>
        {form === "key" && (
          <CheckField label={t("homework.worked")} value={worked} commit={setWorked} />
        )}
        {own && !students[0] && <p class="hint">{t("homework.print_needs_roster")}</p>}
        <Refusal text={problem} />
      </div>
      {copies?.map((work) => (
        <Sheet key={work.student} work={work} form={form} />
      ))}
    </main>
  );
}
