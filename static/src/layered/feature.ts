import { scene } from "../run/store";
import type { Feature, Tab } from "../shell/features";
import { lazy } from "../shell/lazy";
import { ErrorChart } from "./charts/ErrorChart";
import { Score } from "./charts/Score";
import { WeightChart } from "./charts/WeightChart";
import { currentExperiment, currentSamples, isLayered } from "./current";
import { Home } from "./Home";
import { NetworkTab } from "./network/NetworkTab";
import { PlaneTab } from "./plane/PlaneTab";
import { DataSection } from "./settings/DataSection";
import { LearningSection } from "./settings/LearningSection";
import { NetworkSection } from "./settings/NetworkSection";
import { Settings } from "./settings/Settings";

const WeightsTab = lazy(async () => (await import("./network/WeightsTab")).WeightsTab);
const supervised = () => isLayered() && !!scene.value?.supervised;
const oneInput = () => isLayered() && currentSamples().inputs[0].length === 1;
const hasError = () =>
  supervised() || (isLayered() && currentExperiment().learning.rule === "winner_take_all");

function tab(
  panel: Tab["panel"],
  order: number,
  id: string,
  component: Tab["component"],
  applies = isLayered,
): Tab {
  return { panel, order, id, component, applies, label: `layered.${id.replaceAll("-", "_")}` };
}

export default {
  pages: [{ path: /^\/$/, component: Home }],
  tabs: [
    tab("side", 10, "settings", Settings),
    tab("network", 10, "network", NetworkTab),
    tab("network", 20, "weights", WeightsTab),
    tab("plane", 10, "plane", PlaneTab, () => isLayered() && !oneInput()),
    { ...tab("plane", 10, "plane", PlaneTab, oneInput), label: "layered.curve" },
    tab("chart", 10, "error", ErrorChart, hasError),
    tab("chart", 15, "score", Score, supervised),
    tab("chart", 20, "weights-over-time", WeightChart),
  ],
  settings: [
    { order: 10, component: DataSection },
    { order: 20, component: NetworkSection },
    { order: 30, component: LearningSection },
  ],
} satisfies Feature;
