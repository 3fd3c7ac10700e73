import { useState } from "preact/hooks";
import { t } from "../i18n";
import { currentExperiment } from "../layered/current";
import { frame, step } from "../run/store";
import { pause, playing } from "../run/transport";
import { CheckDialog } from "./CheckDialog";
import { isBegun, sheet } from "./sheet";
import "./check.css";

export function CheckTab() {
  const [start, setStart] = useState<number | null>(null);
  const resumes = sheet.value?.experiment === currentExperiment() && isBegun();
  const open = () => {
    if (playing.peek()) pause();
    // The run's end has no next step, so go back to its start.
    setStart(frame.peek()?.status === "ready" ? step.peek() : 0);
  };
  return (
    <div class="check-tab">
      <p>{t("marking.about")}</p>
      <button type="button" class="primary" onClick={open}>
        {t(resumes ? "marking.resume" : "marking.title")}
      </button>
      {start !== null && <CheckDialog start={start} close={() => setStart(null)} />}
    </div>
  );
}
