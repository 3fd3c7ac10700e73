import { useSignal } from "@preact/signals";
import type { ClassMarks } from "../generated/api";
import { t } from "../i18n";
import { Dialog } from "../widgets/Dialog";
import { Refusal } from "../widgets/Refusal";
import { useAction } from "../widgets/useAction";
import type { Caller } from "./calls";
import { withTitle } from "./plan";
import { RuleFields, type Rules } from "./RuleFields";

export interface TeacherProps {
  marks: ClassMarks;
  server: Caller;
  close: () => void;
}

function Confirm({ label, act }: { label: string; act: () => Promise<unknown> }) {
  const { busy, problem, run } = useAction();
  return (
    <>
      <Refusal text={problem} />
      <button type="button" class="primary" disabled={busy} onClick={() => run(act)}>
        {label}
      </button>
    </>
  );
}

export function RulesDialog({ marks, server, close }: TeacherProps) {
  const { title, instructions, attempts, deadline, solutions } = marks.assignment;
  const lines = marks.roster.map(({ id, name }) => `${id}\t${name}`);
  // The headings keep a name with digits in it from being taken for the id.
  const roster = lines.length
    ? [`${t("homework.student_id")}\t${t("homework.name")}`, ...lines].join("\n")
    : "";
  const rules = useSignal<Rules>({ title, instructions, attempts, deadline, solutions, roster });
  const change = (some: Partial<Rules>) => {
    rules.value = { ...rules.value, ...some };
  };
  return (
    <Dialog title={t("homework.change_rules")} onClose={close} wide>
      <RuleFields rules={rules.value} change={change} />
      <Confirm
        label={t("homework.save")}
        act={() => server.send("", withTitle(rules.value), "PATCH").then(close)}
      />
    </Dialog>
  );
}

export function DeleteDialog({ marks, server, close }: TeacherProps) {
  return (
    <Dialog title={t("homework.delete")} onClose={close}>
      <p>{t("homework.delete_warning", { title: marks.assignment.title })}</p>
      <Confirm
        label={t("homework.delete_for_good")}
        act={() => server.send("", undefined, "DELETE").then(close)}
      />
    </Dialog>
  );
}
