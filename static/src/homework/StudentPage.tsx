import "./homework.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Refused } from "../api";
import type { AssignmentCover } from "../generated/api";
import { language, t } from "../i18n";
import { Header } from "../shell/Header";
import { useLoaded } from "../waits";
import { Field } from "../widgets/Fields";
import { Refusal } from "../widgets/Refusal";
import { useAction } from "../widgets/useAction";
import { Answering } from "./Answering";
import { Cover } from "./Cover";
import { caller } from "./calls";
import { type Desk, openDesk } from "./desk";

interface FormProps {
  title: string;
  /** By name, each field's label. Only the first is required. */
  fields: Record<string, string>;
  button: string;
  send: (values: Record<string, string>) => Promise<void>;
}

function EntryForm({ title, fields, button, send }: FormProps) {
  const { busy, problem, run } = useAction();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const values = new FormData(event.currentTarget as HTMLFormElement);
    void run(() => send(Object.fromEntries(values) as Record<string, string>));
  };
  return (
    <form class="card" method="post" onSubmit={submit}>
      <h2>{title}</h2>
      {Object.entries(fields).map(([name, label], index) => (
        <Field key={name} label={label}>
          {(id) => (
            <input
              id={id}
              name={name}
              required={!index}
              maxLength={80}
              autocomplete="off"
              spellcheck={false}
            />
          )}
        </Field>
      ))}
      <Refusal text={problem} />
      <button type="submit" class={"code" in fields ? "" : "primary"} disabled={busy}>
        {button}
      </button>
    </form>
  );
}

function Entrance({ cover, desk }: { cover: AssignmentCover; desk: Desk }) {
  const name: Record<string, string> = cover.has_roster ? {} : { name: t("homework.name") };
  return (
    <>
      <Cover cover={cover} />
      <div class="cards">
        <EntryForm
          title={t("homework.first_time")}
          fields={{ student: t("homework.student_id"), ...name }}
          button={t("homework.start")}
          send={({ student, name = "" }) => desk.start(student, name)}
        />
        <EntryForm
          title={t("homework.started_before")}
          fields={{ code: t("homework.resume_code") }}
          button={t("homework.resume")}
          send={({ code }) => desk.resume(code)}
        />
      </div>
    </>
  );
}

export function StudentPage({ parts: [id] }: { parts: string[] }) {
  const desk = useMemo(() => openDesk(id), [id]);
  const { code } = desk.kept.value;
  const [lapsed, setLapsed] = useState(false);
  const { reply, error, problem, reload } = useLoaded(
    "waits.homework",
    async (wait) => {
      const work = code ? await desk.read(wait) : null;
      return {
        code,
        work,
        cover: work?.assignment ?? (await caller(id, "", wait).get<AssignmentCover>("")),
      };
    },
    [code, language.value],
  );
  const revoked = error instanceof Refused && error.problem.code === "wrong_resume_code";
  useEffect(() => {
    if (!revoked) return;
    setLapsed(true);
    desk.forgetCode();
  }, [revoked]);
  const shown = reply?.code === code ? reply : null;
  return (
    <>
      <Header title={reply?.cover.title ?? ""} />
      <main class="homework">
        {problem && (
          <div class="row">
            <Refusal text={problem} />
            <button type="button" onClick={reload}>
              {t("homework.try_again")}
            </button>
          </div>
        )}
        {lapsed && !code && <Refusal text={t("homework.code_replaced")} />}
        {shown?.work && <Answering work={shown.work} desk={desk} reload={reload} />}
        {shown && !shown.work && <Entrance cover={shown.cover} desk={desk} />}
      </main>
    </>
  );
}
