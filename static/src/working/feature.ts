import { currentExperiment, isLayered } from "../layered/current";
import type { Feature, Tab } from "../shell/features";
import { lazy } from "../shell/lazy";
import { Exports, RangeDialogHost } from "./Exports";

const ruleIs =
  (...rules: string[]) =>
  () =>
    isLayered() && rules.includes(currentExperiment().learning.rule);

function tab(id: string, order: number, applies: () => boolean, component: Tab["component"]): Tab {
  return { id, order, applies, component, panel: "working", label: `working.${id}` };
}

export default {
  tabs: [
    tab(
      "worked",
      10,
      isLayered,
      lazy(async () => (await import("./Worked")).Worked),
    ),
    tab(
      "table",
      20,
      isLayered,
      lazy(async () => (await import("./StepsTable")).StepsTable),
    ),
    tab(
      "flow",
      30,
      ruleIs("backprop", "delta"),
      lazy(async () => (await import("./Flow")).Flow),
    ),
    tab(
      "derivation",
      40,
      ruleIs("backprop", "delta", "lms"),
      lazy(async () => (await import("./Derivation")).Derivation),
    ),
  ],
  exports: [{ order: 5, applies: isLayered, component: Exports }],
  actions: [{ order: 0, applies: isLayered, component: RangeDialogHost }],
  pages: [
    {
      path: /^\/api\/v1(\/sessions\/[^/]+\/solution)\/print$/,
      component: lazy(async () => (await import("./PrintedSolution")).PrintedSolution),
    },
  ],
} satisfies Feature;
