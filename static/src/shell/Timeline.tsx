import { t } from "../i18n";
import { experiment, frame, step } from "../run/store";
import { heading, seek } from "../run/transport";

// A run that may go on longer than this gets a slider that grows with it.
const LONGEST_WHOLE = 1_000_000;

export function Timeline() {
  const { end = 0, furthest = 0 } = frame.value ?? {};
  const grown = 10_000 * 2 ** Math.max(0, Math.ceil(Math.log2((furthest + 1) / 10_000)));
  const length = end <= LONGEST_WHOLE ? end : Math.min(end, grown);
  const at = heading.value?.step ?? step.value;
  const share = (value: number) => `${(100 * value) / (length || 1)}%`;
  const document = experiment.value;
  const edits = document?.model === "layered" ? document.edits : [];
  const edited = [...new Set(edits.map((edit) => edit.step))].filter((value) => value <= length);
  return (
    <div class="timeline" style={{ "--at": share(at), "--seen": share(furthest) }}>
      <input
        type="range"
        aria-label={t("shell.timeline")}
        min={0}
        max={length}
        value={at}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div class="edit-marks">
        {edited.map((value) => (
          <button
            type="button"
            key={value}
            style={{ left: share(value) }}
            title={t("shell.edit_at", { step: value })}
            aria-label={t("shell.edit_at", { step: value })}
            onClick={() => seek(value)}
          />
        ))}
      </div>
    </div>
  );
}
