import "./typing.css";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { lazy } from "../shell/lazy";

const ExerciseDialog = lazy(async () => (await import("./ExerciseDialog")).ExerciseDialog);

export function Opener() {
  const [shown, setShown] = useState(false);
  return (
    <div class="typing-opener">
      <button type="button" class="link" onClick={() => setShown(true)}>
        {t("typing.title")}
      </button>
      {shown && <ExerciseDialog close={() => setShown(false)} />}
    </div>
  );
}
