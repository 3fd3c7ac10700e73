// What a student's browser keeps: their code, and whatever the server has not yet confirmed.

import type { Wait } from "../api";
import type { MarkedAttempt, ResumeCode, StudentWork } from "../generated/api";
import type { Cells } from "../marking/cells";
import { stored } from "../stored";
import { waiting } from "../waits";
import { caller, randomKey } from "./calls";
import type { Answers } from "./PaperView";

interface Kept {
  student: string;
  code: string;
  unsent: Answers;
  /** The key of a start or a submission whose reply never came, and what it was for. */
  pending?: { key: string; about: string };
}

const NOTHING: Kept = { student: "", code: "", unsent: {} };

/** In groups of four, however it was typed. */
const asIssued = (code: string) =>
  code
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z\d]/g, "")
    .replace(/.{4}(?=.)/g, "$&-");

export function openDesk(assignment: string) {
  const kept = stored(`homework.${assignment}`, NOTHING);
  const keep = (changes: Partial<Kept>) => {
    kept.value = { ...kept.value, ...changes };
  };
  const server = () => caller(assignment, kept.value.code);
  let saving: Promise<unknown> = Promise.resolve();

  /** The same request sent again has the same key, so that it counts once. */
  async function sendOnce<Reply>(
    label: string,
    path: string,
    body: object,
    about: string,
  ): Promise<Reply> {
    const { pending } = kept.value;
    const key = pending?.about === about ? pending.key : randomKey();
    keep({ pending: { key, about } });
    const reply = await waiting(label, (wait) =>
      server()
        .during(wait)
        .get<Reply>(path, { ...body, key }),
    );
    keep({ pending: undefined });
    return reply;
  }

  function sitDown({ student, code }: ResumeCode): void {
    keep({ student, code, unsent: student === kept.value.student ? kept.value.unsent : {} });
  }

  async function sendDraft(): Promise<void> {
    const sent = kept.value.unsent;
    if (!Object.keys(sent).length) return;
    await server().send("/work/draft", { answers: sent }, "PATCH");
    const changedSince = Object.entries(kept.value.unsent).filter(([id, now]) => now !== sent[id]);
    keep({ unsent: Object.fromEntries(changedSince) });
  }

  return {
    kept,
    read: (wait: Wait) => server().during(wait).get<StudentWork>("/work?worked=true"),
    async start(student: string, name: string) {
      sitDown(
        await sendOnce<ResumeCode>("waits.homework", "/students", { student, name }, student),
      );
    },
    async resume(code: string) {
      const { student } = await caller(assignment, code).get<StudentWork>("/work");
      sitDown({ student, code: asIssued(code) });
    },
    write: (grid: string, cells: Cells) =>
      keep({ unsent: { ...kept.value.unsent, [grid]: cells } }),
    /** One save at a time, so that an older draft never lands on a newer one. */
    save() {
      saving = saving.then(sendDraft, sendDraft);
      return saving;
    },
    submit: (answers: Answers) =>
      sendOnce<MarkedAttempt>(
        "waits.marking",
        "/work/submissions",
        { answers },
        JSON.stringify(Object.entries(answers).sort()),
      ),
    forgetCode: () => keep({ code: "" }),
    leave() {
      kept.value = NOTHING;
    },
  };
}
export type Desk = ReturnType<typeof openDesk>;
