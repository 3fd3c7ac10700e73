import { isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

export default {
  tabs: [
    {
      id: "compare",
      panel: "working",
      order: 50,
      label: "sweeps.compare",
      applies: isLayered,
      component: lazy(async () => (await import("./Compare")).Compare),
    },
    {
      id: "sweep",
      panel: "working",
      order: 60,
      label: "sweeps.sweep",
      applies: isLayered,
      component: lazy(async () => (await import("./Sweep")).Sweep),
    },
  ],
} satisfies Feature;
