// The rules of an assignment, which a teacher may also change after setting it.
import type { AssignmentCover, Deadline } from "../generated/api";
import { t } from "../i18n";
import { Field, NumberField, SelectField } from "../widgets/Fields";
import { ownZone } from "./words";

export type Rules = Pick<
  AssignmentCover,
  "title" | "instructions" | "attempts" | "deadline" | "solutions"
> & { roster: string };

const RELEASES = [
  "after_deadline",
  "after_attempts",
  "after_submitting",
  "held",
  "released",
] as const;

interface DeadlineProps {
  label: string;
  value: Deadline | null;
  change: (deadline: Deadline | null) => void;
  zone?: string;
}

export function DeadlineFields({ label, value, change, zone = ownZone() }: DeadlineProps) {
  // Without its offset, the time is read in the chosen zone.
  const [at, chosen] = [value?.at.slice(0, "yyyy-mm-ddThh:mm".length) ?? "", value?.zone ?? zone];
  const zones = new Set([chosen, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return (
    <>
      <Field label={label}>
        {(id) => (
          <input
            id={id}
            type="datetime-local"
            defaultValue={at}
            onInput={({ currentTarget: { value: time } }) =>
              change(time ? { at: time, zone: chosen } : null)
            }
          />
        )}
      </Field>
      {value && (
        <SelectField
          label={t("homework.zone")}
          value={chosen}
          options={[...zones].map((name) => [name, name.replaceAll("_", " ")])}
          commit={(name) => change({ at, zone: name })}
        />
      )}
    </>
  );
}

export function RuleFields({
  rules,
  change,
}: {
  rules: Rules;
  change: (some: Partial<Rules>) => void;
}) {
  const lines = (name: "instructions" | "roster", placeholder: string) => (
    <Field label={t(`homework.${name}`)}>
      {(id) => (
        <textarea
          id={id}
          rows={3}
          value={rules[name]}
          placeholder={placeholder}
          onInput={(event) => change({ [name]: event.currentTarget.value })}
        />
      )}
    </Field>
  );
  return (
    <div class="rule-fields">
      <div class="section">
        <Field label={t("homework.title")}>
          {(id) => (
            <input
              id={id}
              value={rules.title}
              maxLength={200}
              placeholder={t("homework.homework")}
              onInput={(event) => change({ title: event.currentTarget.value })}
            />
          )}
        </Field>
        <NumberField
          label={t("homework.attempts")}
          value={rules.attempts}
          commit={(attempts) => change({ attempts })}
        />
        <DeadlineFields
          label={t("homework.deadline")}
          value={rules.deadline}
          change={(deadline) => change({ deadline })}
        />
        <SelectField
          label={t("homework.solutions")}
          value={rules.solutions}
          options={RELEASES.map((name) => [name, t(`homework.release_${name}`)])}
          commit={(solutions) => change({ solutions })}
        />
      </div>
      <div class="section">
        {lines("instructions", t("homework.optional"))}
        {lines("roster", t("homework.roster_hint"))}
      </div>
    </div>
  );
}
