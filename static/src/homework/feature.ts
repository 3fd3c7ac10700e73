import { isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";
import { narrow } from "../shell/preferences";
import { Opener, settingUp } from "./Opener";

const SetUp = lazy(async () => (await import("./SetUp")).SetUp);

export default {
  actions: [
    { order: 10, component: Opener, applies: () => isLayered() && !narrow.value },
    { order: 98, component: SetUp, applies: () => isLayered() && settingUp.value },
  ],
  exports: [{ order: 90, component: Opener, applies: () => isLayered() && narrow.value }],
  pages: [
    {
      path: /^\/homework\/([^/]+)$/,
      component: lazy(async () => (await import("./StudentPage")).StudentPage),
    },
    {
      path: /^\/homework\/([^/]+)\/teacher$/,
      component: lazy(async () => (await import("./TeacherPage")).TeacherPage),
    },
  ],
} satisfies Feature;
