import { currentExperiment, isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

const learns = () => isLayered() && currentExperiment().learning.rule !== "none";

export default {
  tabs: [
    {
      id: "compare",
      panel: "working",
      order: 50,
      label: "sweeps.compare",
      applies: learns,
      component: lazy(async () => (await import("./Compare")).Compare),
    },
    {
      id: "sweep",
      panel: "working",
      order: 60,
      label: "sweeps.sweep",
      applies: learns,
      component: lazy(async () => (await import("./Sweep")).Sweep),
    },
  ],
} satisfies Feature;
