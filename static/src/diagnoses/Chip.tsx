import "./diagnoses.css";
import { useState } from "preact/hooks";
import type { TestedRemedy, WordedFinding } from "../generated/api";
import { t } from "../i18n";
import { announce, revise } from "../run/documents";
import { fitSpeed, pause, playing } from "../run/transport";
import { Dialog } from "../widgets/Dialog";
import { useDiagnosis } from "./useDiagnosis";

function Explanation({ findings, close }: { findings: WordedFinding[]; close: () => void }) {
  async function apply({ changes }: TestedRemedy) {
    close();
    await announce(revise((current) => ({ ...current, ...changes })));
    fitSpeed();
  }
  return (
    <Dialog title={t("diagnoses.why")} onClose={close}>
      {findings.map(({ name, title, message, remedy }) => (
        <section key={name} class="finding">
          <h3>{title}</h3>
          <p>{message}</p>
          {remedy ? (
            <div class="remedy">
              <p>
                <b>{remedy.message}</b>
                <span class="hint">{remedy.outcome}</span>
              </p>
              <button type="button" class="primary" onClick={() => apply(remedy)}>
                {t("diagnoses.apply")}
              </button>
            </div>
          ) : (
            <p class="hint">{t("diagnoses.no_remedy")}</p>
          )}
        </section>
      ))}
      {findings.some(({ remedy }) => remedy) && <p class="hint">{t("diagnoses.restarts")}</p>}
    </Dialog>
  );
}

export function Chip() {
  const findings = useDiagnosis()?.findings ?? [];
  const [opened, setOpened] = useState<WordedFinding[] | null>(null);
  const show = () => {
    if (playing.peek()) pause();
    setOpened(findings);
  };
  return (
    <div class="diagnosis">
      <div aria-live="polite">
        {findings.length > 0 && (
          <button type="button" class="diagnosis-chip" onClick={show}>
            {t("diagnoses.why")}
          </button>
        )}
      </div>
      {opened && <Explanation findings={opened} close={() => setOpened(null)} />}
    </div>
  );
}
