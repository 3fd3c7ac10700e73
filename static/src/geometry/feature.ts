import { currentExperiment, isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

const layers = () => (isLayered() ? currentExperiment().network.layers : []);
const ofThresholdUnits = () =>
  isLayered() &&
  currentExperiment().learning.rule !== "winner_take_all" &&
  layers().every(({ transfer }) => transfer === "step" || transfer === "sign");

export default {
  tabs: [
    {
      id: "hidden-space",
      panel: "plane",
      order: 30,
      label: "geometry.hidden_space",
      applies: () => layers().length > 1,
      component: lazy(async () => (await import("./HiddenSpaceTab")).HiddenSpaceTab),
    },
    {
      id: "design",
      panel: "working",
      order: 45,
      label: "geometry.design",
      applies: ofThresholdUnits,
      component: lazy(async () => (await import("./Design")).Design),
    },
  ],
} satisfies Feature;
