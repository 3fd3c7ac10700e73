import { computed } from "@preact/signals";
import { currentFrame, isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

const hasError = computed(() => isLayered() && currentFrame()?.error != null);

export default {
  tabs: [
    {
      id: "surface",
      panel: "chart",
      order: 30,
      label: "surface.tab",
      applies: () => hasError.value,
      component: lazy(async () => (await import("./Surface")).Surface),
    },
  ],
} satisfies Feature;
