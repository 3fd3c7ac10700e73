import { isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

export default {
  tabs: [
    {
      id: "check",
      panel: "working",
      order: 48,
      label: "marking.tab",
      applies: isLayered,
      component: lazy(async () => (await import("./CheckTab")).CheckTab),
    },
  ],
} satisfies Feature;
