import { useEffect, useRef, useState } from "preact/hooks";
import type { LessonPrompt, LessonSetup } from "../generated/api";
import { t } from "../i18n";
import { announce } from "../run/documents";
import { Icon } from "../widgets/Icon";
import { Prose } from "./Prose";
import { setUp } from "./setUp";

export async function run(setup: LessonSetup): Promise<void> {
  await announce(setUp(setup));
  // On a phone the figures are below the text.
  const figures = document.querySelector(".column .panel");
  const top = figures?.getBoundingClientRect().top ?? 0;
  if (top > innerHeight / 2) figures?.scrollIntoView({ block: "center" });
}

export function Prompt({ prompt: { ask, answer, run: setup } }: { prompt: LessonPrompt }) {
  const [revealed, setRevealed] = useState(false);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (revealed) element.current?.scrollIntoView({ block: "nearest" });
  }, [revealed]);
  return (
    <div class="prompt" ref={element}>
      <Prose text={ask} />
      <div class="prompt-buttons">
        {setup && (
          <button type="button" onClick={() => run(setup)}>
            <Icon name="play" />
            {t("lessons.run")}
          </button>
        )}
        <button
          type="button"
          class="link"
          aria-expanded={revealed}
          onClick={() => setRevealed(!revealed)}
        >
          {t(revealed ? "lessons.hide_answer" : "lessons.show_answer")}
        </button>
      </div>
      {revealed && <Prose class="answer" text={answer} />}
    </div>
  );
}
