import { useState } from "preact/hooks";
import { t } from "../i18n";
import { IconButton } from "../widgets/Icon";
import { lesson } from "./current";
import { Prompt } from "./Prompt";

/** The lesson's prompts one at a time, for a room. */
export function PromptBar() {
  const [index, setIndex] = useState(0);
  const { prompts = [], language } = lesson.value ?? {};
  if (!prompts[index]) return null;
  const turn = (by: number, icon: "left" | "right", label: string) => (
    <IconButton
      icon={icon}
      label={label}
      disabled={!prompts[index + by]}
      onClick={() => setIndex(index + by)}
    />
  );
  return (
    <section class="prompt-bar" aria-label={t("lessons.predict")} lang={language}>
      <div class="prompt-turner">
        {turn(-1, "left", t("lessons.previous_prompt"))}
        {index + 1}/{prompts.length}
        {turn(1, "right", t("lessons.next_prompt"))}
      </div>
      <Prompt key={index} prompt={prompts[index]} />
    </section>
  );
}
