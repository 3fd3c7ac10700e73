import { useEffect, useRef, useState } from "preact/hooks";
import type { MarkedAttempt, StudentWork } from "../generated/api";
import { t } from "../i18n";
import { Dialog } from "../widgets/Dialog";
import { Refusal } from "../widgets/Refusal";
import { useAction } from "../widgets/useAction";
import { Attempts, LostMarks } from "./Attempts";
import { Cover } from "./Cover";
import type { Desk } from "./desk";
import { HandIn } from "./HandIn";
import { type Answers, PaperView } from "./PaperView";

const SAVE_MILLISECONDS = 600;
const RETRY_MILLISECONDS = 5000;

/** Sends the draft soon after typing stops, and keeps trying. Returns whether the server has it. */
function useAutosave(desk: Desk): boolean {
  const { unsent } = desk.kept.value;
  useEffect(() => {
    const save = () => void desk.save().catch(() => {});
    const [soon, again] = [
      setTimeout(save, SAVE_MILLISECONDS),
      setInterval(save, RETRY_MILLISECONDS),
    ];
    return () => {
      clearTimeout(soon);
      clearInterval(again);
    };
  }, [unsent]);
  return !Object.keys(unsent).length;
}

function Identity({ work, desk }: { work: StudentWork; desk: Desk }) {
  const [leaving, setLeaving] = useState(false);
  const { problem, run } = useAction();
  const code = <code class="resume-code">{desk.kept.value.code}</code>;
  return (
    <div class="card identity">
      <p class="row">
        <b>
          {work.student} {work.name}
        </b>
        <button type="button" class="link" onClick={() => setLeaving(true)}>
          {t("homework.sign_out")}
        </button>
      </p>
      <p>
        {t("homework.resume_code")} {code}
      </p>
      <p class="hint">{t("homework.keep_code")}</p>
      {leaving && (
        <Dialog title={t("homework.sign_out")} onClose={() => setLeaving(false)}>
          <p>{t("homework.need_code")}</p>
          <p>{code}</p>
          <Refusal text={problem} />
          <button
            type="button"
            class="primary"
            onClick={() => run(() => desk.save().then(desk.leave))}
          >
            {t("homework.have_code")}
          </button>
        </Dialog>
      )}
    </div>
  );
}

interface Props {
  work: StudentWork;
  desk: Desk;
  reload: () => void;
}

export function Answering({ work, desk, reload }: Props) {
  const [typed, setTyped] = useState<Answers>(desk.kept.value.unsent);
  const [latest, setLatest] = useState<MarkedAttempt | null>(null);
  const [chosen, choose] = useState<string | null>(null);
  const [confirming, setConfirming] = useState(false);
  const saved = useAutosave(desk);
  const receipts = useRef<HTMLDivElement>(null);
  useEffect(() => receipts.current?.scrollIntoView({ block: "start" }), [latest]);

  const answers = { ...work.draft, ...typed };
  const isKnown = work.attempts.some(({ receipt }) => receipt === latest?.receipt);
  const attempts = latest && !isKnown ? [...work.attempts, latest] : work.attempts;
  const reviewed = attempts.find(({ receipt }) => receipt === chosen);
  const left = work.assignment.attempts - attempts.length;
  const write = (grid: string, next: string[][]) => {
    setTyped((before) => ({ ...before, [grid]: next }));
    desk.write(grid, next);
  };
  const submit = async () => {
    // A cancelled attempt may have been counted just before.
    setLatest(await desk.submit(answers).finally(reload));
    setConfirming(false);
  };
  return (
    <>
      <Cover cover={work.assignment} due={work.deadline} />
      <Identity work={work} desk={desk} />
      {attempts.length > 0 && (
        <div ref={latest ? receipts : undefined} class="receipts" role="status">
          <Attempts work={work} attempts={attempts} chosen={chosen} choose={choose} />
          <LostMarks work={work} attempt={reviewed ?? attempts[attempts.length - 1]} />
        </div>
      )}
      {work.papers.map((paper, place) => (
        <PaperView
          key={place}
          paper={paper}
          place={place}
          answers={reviewed?.answers ?? answers}
          onChange={reviewed || work.closed === "no_attempts_left" ? undefined : write}
          attempt={reviewed ?? attempts.at(-1)}
          overrides={work.overrides}
        />
      ))}
      <footer class="hand-in">
        <p class="hint">
          {work.closed ? t(`homework.${work.closed}`) : t("homework.attempts_left", { n: left })}
          {" · "}
          {t(saved ? "homework.saved" : "homework.saved_here")}
        </p>
        <button
          type="button"
          class="primary"
          disabled={!!work.closed || !!reviewed}
          onClick={() => setConfirming(true)}
        >
          {t("homework.submit")}
        </button>
      </footer>
      {confirming && (
        <HandIn
          work={work}
          answers={answers}
          attempts={attempts}
          submit={submit}
          close={() => setConfirming(false)}
        />
      )}
    </>
  );
}
