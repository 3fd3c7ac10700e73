import { useState } from "preact/hooks";
import type { LessonCard, LessonPrompt, LessonSetup } from "../generated/api";
import { t } from "../i18n";
import { announce } from "../run/documents";
import { Icon } from "../widgets/Icon";
import { cards, lesson, sectionName } from "./current";
import { Prose } from "./Prose";
import { setUp } from "./setUp";

async function run(setup: LessonSetup): Promise<void> {
  await announce(setUp(setup));
  // On a phone the figures are below the text.
  const figures = document.querySelector(".column .panel");
  const top = figures?.getBoundingClientRect().top ?? 0;
  if (top > innerHeight / 2) figures?.scrollIntoView({ block: "center" });
}

function Prompt({ prompt: { ask, answer, run: setup } }: { prompt: LessonPrompt }) {
  const [revealed, setRevealed] = useState(false);
  return (
    <li>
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
    </li>
  );
}

function Neighbour({ card, rel }: { card?: LessonCard; rel: "prev" | "next" }) {
  if (!card) return null;
  return (
    <a href={card.url} rel={rel}>
      <span class="hint">{t(rel === "prev" ? "lessons.previous" : "lessons.next")}</span>
      {card.title}
    </a>
  );
}

function Neighbours({ id }: { id: string }) {
  const usable = cards.value.filter((card) => !card.problem);
  const place = usable.findIndex((card) => card.id === id);
  return (
    <nav class="lesson-neighbours" aria-label={t("lessons.neighbours")}>
      <Neighbour card={usable[place - 1]} rel="prev" />
      <Neighbour card={usable[place + 1]} rel="next" />
    </nav>
  );
}

export function LessonText() {
  const shown = lesson.value;
  if (!shown) return null;
  return (
    <article class="lesson" lang={shown.language}>
      <hgroup>
        <p class="hint">{sectionName(shown)}</p>
        <h2>{shown.title}</h2>
      </hgroup>
      <Prose text={shown.body} />
      {shown.reconstructed && <Prose class="hint" text={t("lessons.reconstructed")} />}
      {shown.prompts.length > 0 && <h3>{t("lessons.predict")}</h3>}
      <ol>
        {shown.prompts.map((prompt, index) => (
          <Prompt key={index} prompt={prompt} />
        ))}
      </ol>
      <button type="button" class="link" onClick={() => run(shown)}>
        {t("lessons.start_again")}
      </button>
      <Neighbours id={shown.id} />
    </article>
  );
}
