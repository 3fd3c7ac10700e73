import "./menu.css";
import { useEffect } from "preact/hooks";
import { language, t } from "../i18n";
import { connected } from "../run/store";
import { Icon } from "../widgets/Icon";
import { Menu } from "../widgets/Menu";
import { fetchCards, INDEX_URL, lesson, sections } from "./current";

export function LessonsMenu() {
  useEffect(() => {
    if (connected.value) void fetchCards();
  }, [language.value, connected.value]);
  return (
    <Menu label={t("lessons.lessons")}>
      <nav class="lessons-menu" aria-label={t("lessons.lessons")}>
        <a class="all" href={INDEX_URL}>
          {t("lessons.all")}
          <Icon name="right" />
        </a>
        {sections.value.map(([name, cards]) => (
          <div key={name}>
            <p class="hint">{name}</p>
            {cards.map(({ id, url, title, language }) => (
              <a key={id} href={url} lang={language} aria-current={id === lesson.value?.id}>
                {title}
              </a>
            ))}
          </div>
        ))}
      </nav>
    </Menu>
  );
}
