import "./lesson.css";
import { useEffect, useState } from "preact/hooks";
import { api, messageOf, Refused } from "../api";
import type { LessonReply } from "../generated/api";
import { language, t } from "../i18n";
import { Home } from "../layered/Home";
import { begin, cameByLink } from "../links/addressBar";
import { notice } from "../run/store";
import { Header } from "../shell/Header";
import { Workbench } from "../shell/Workbench";
import { INDEX_URL, lesson } from "./current";
import { setUp } from "./setUp";

/** Another language brings new text, and leaves the student's run alone. */
async function fetchLesson(id: string): Promise<void> {
  const asked = language.peek();
  const reply = await api<LessonReply>(`/lessons/${encodeURIComponent(id)}`);
  if (asked !== language.peek()) return;
  const opening = lesson.peek() === null;
  lesson.value = reply;
  if (opening) await begin(() => setUp(reply));
}

export function LessonPage({ parts: [id] }: { parts: string[] }) {
  const [error, setError] = useState<string | null>(null);
  useEffect(() => {
    fetchLesson(id).catch((cause) => {
      setError(messageOf(cause));
      // Its author reloads after each edit, and must hear that the file is broken.
      if (cause instanceof Refused && cause.problem.status === 422) notice.value = cause.message;
    });
  }, [language.value]);
  if (error && !lesson.value) {
    // A link from another server still opens, without the text of a lesson that is not here.
    if (cameByLink()) return <Home />;
    return (
      <>
        <Header title={t("lessons.lessons")} />
        <main class="lesson-missing">
          <p role="alert">{error}</p>
          <a class="button" href={INDEX_URL}>
            {t("lessons.all")}
          </a>
        </main>
      </>
    );
  }
  return (
    <div class="lesson-page">
      <Workbench title={lesson.value?.title ?? ""} />
    </div>
  );
}
