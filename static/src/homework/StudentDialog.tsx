// One student's copy as the teacher sees it, with what the teacher can do for them.

import { useState } from "preact/hooks";
import { messageOf } from "../api";
import type { Deadline, ResumeCode, StudentWork } from "../generated/api";
import { language, t } from "../i18n";
import { useLoaded } from "../waits";
import { Dialog } from "../widgets/Dialog";
import { CheckField, NumberField } from "../widgets/Fields";
import { Refusal } from "../widgets/Refusal";
import { useAction } from "../widgets/useAction";
import { Attempts } from "./Attempts";
import type { Caller } from "./calls";
import { PaperView } from "./PaperView";
import { DeadlineFields } from "./RuleFields";
import type { TeacherProps } from "./TeacherDialogs";
import { dueText } from "./words";

function Access({ path, server, reload }: { path: string; server: Caller; reload: () => void }) {
  const [afresh, setAfresh] = useState(false);
  const [code, setCode] = useState("");
  const { busy, problem, run } = useAction();
  const restore = async () => {
    setCode((await server.get<ResumeCode>(`${path}/code`, { afresh })).code);
    reload();
  };
  return (
    <section class="card">
      <h3>{t("homework.lost_access")}</h3>
      <CheckField label={t("homework.afresh")} value={afresh} commit={setAfresh} />
      <button type="button" disabled={busy} onClick={() => run(restore)}>
        {t("homework.new_code")}
      </button>
      <p role="status">{code && <code class="resume-code">{code}</code>}</p>
      <Refusal text={problem} />
    </section>
  );
}

interface ExtensionProps {
  given: Deadline | null;
  due: Deadline;
  extend: (extension: Deadline | null) => Promise<unknown>;
}

function Extension({ given, due, extend }: ExtensionProps) {
  const [extension, setExtension] = useState(given);
  const { problem, run } = useAction();
  return (
    <section class="card">
      <h3>{t("homework.extension")}</h3>
      <p class="hint">{dueText(due)}</p>
      <DeadlineFields
        label={t("homework.until")}
        value={extension}
        change={setExtension}
        zone={due.zone}
      />
      <button type="button" onClick={() => run(() => extend(extension))}>
        {t("homework.save_extension")}
      </button>
      <Refusal text={problem} />
    </section>
  );
}

export function StudentDialog({
  student,
  marks,
  server,
  close,
}: TeacherProps & { student: string }) {
  const {
    reply: work,
    problem,
    reload,
  } = useLoaded(
    "waits.homework",
    (wait) => server.during(wait).get<StudentWork>(`/copy?${new URLSearchParams({ student })}`),
    [student, language.value],
  );
  const [chosen, choose] = useState<string | null>(null);
  const path = `/students/${encodeURIComponent(work?.student ?? student)}`;
  const allow = (body: object) => server.send(path, body, "PATCH").then(reload);
  const attempts = work ? [...work.set_aside, ...work.attempts] : [];
  const attempt = attempts.find(({ receipt }) => receipt === (chosen ?? work?.best));
  const row = marks.students.find(({ id }) => id === work?.student);
  return (
    <Dialog title={work ? `${work.student} ${work.name}` : student} onClose={close} wide>
      <Refusal text={problem} />
      {work && (
        <div class="homework-form">
          {attempts.length > 0 && (
            <Attempts work={work} attempts={attempts} chosen={chosen} choose={choose} />
          )}
          <div class="cards">
            <section class="card">
              <h3>{t("homework.override")}</h3>
              {marks.questions.map(({ id, question }) => (
                <NumberField
                  key={id}
                  label={t("homework.question_n", { n: id })}
                  value={work.overrides[id] ?? null}
                  placeholder={`${attempt?.points[id] ?? "–"} / ${question.points}`}
                  commit={(points) => allow({ overrides: { [id]: points } }).catch(messageOf)}
                />
              ))}
            </section>
            {work.deadline && (
              <Extension
                given={row?.extension ?? null}
                due={work.deadline}
                extend={(extension) => allow({ extension })}
              />
            )}
            <Access path={path} server={server} reload={reload} />
          </div>
          {work.papers.map((paper, place) => (
            <PaperView
              key={place}
              paper={paper}
              place={place}
              answers={attempt?.answers}
              attempt={attempt}
              form={attempt ? undefined : "key"}
            />
          ))}
        </div>
      )}
    </Dialog>
  );
}
