import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";
import { lesson } from "./current";
import { LessonsMenu } from "./LessonsMenu";

export default {
  navigation: [{ order: 10, component: LessonsMenu }],
  pages: [
    { path: /^\/lessons$/, component: lazy(async () => (await import("./Index")).Index) },
    {
      path: /^\/lessons\/([^/]+)$/,
      component: lazy(async () => (await import("./LessonPage")).LessonPage),
    },
  ],
  presenter: [
    {
      order: 10,
      applies: () => lesson.value !== null,
      component: lazy(async () => (await import("./PromptBar")).PromptBar),
    },
  ],
  tabs: [
    {
      id: "lesson",
      panel: "side",
      order: 5,
      label: "lessons.lesson",
      applies: () => lesson.value !== null,
      component: lazy(async () => (await import("./LessonText")).LessonText),
    },
  ],
} satisfies Feature;
