import { currentExperiment, currentScene, isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

function competesInAPlane(): boolean {
  const { learning, data } = currentExperiment();
  const derived = data.features && data.features.join() !== "x1,x2";
  return learning.rule === "winner_take_all" && currentScene().bounds.length === 2 && !derived;
}

export default {
  tabs: [
    {
      id: "competition",
      panel: "plane",
      order: 5,
      label: "competition.tab",
      applies: () => isLayered() && competesInAPlane(),
      component: lazy(async () => (await import("./Competition")).Competition),
    },
  ],
} satisfies Feature;
