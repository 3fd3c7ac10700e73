import { currentExperiment, isLayered } from "../layered/current";
import { descends, type Rule, traitsOf } from "../layered/rules";
import type { Feature, Tab } from "../shell/features";
import { lazy } from "../shell/lazy";
import { Exports, RangeDialogHost } from "./Exports";

const ruleThat = (fits: (rule: Rule) => boolean) => () =>
  isLayered() && fits(currentExperiment().learning.rule);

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
      ruleThat(descends),
      lazy(async () => (await import("./Flow")).Flow),
    ),
    tab(
      "derivation",
      40,
      ruleThat((rule) => traitsOf(rule).gradient),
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
