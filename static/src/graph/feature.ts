import { experiment } from "../run/store";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

const graph = () => (experiment.value?.model === "graph" ? experiment.value : null);
const isGraph = () => !!graph();
const isDrawn = () => graph()?.memory === null;
const isMemory = () => !!graph()?.memory;

const view = (name: keyof typeof import("./views"), applies: () => boolean, order = 10) => ({
  order,
  applies,
  component: lazy(async () => (await import("./views"))[name]),
});

export default {
  tabs: [
    { id: "settings", panel: "side", label: "layered.settings", ...view("Settings", isGraph) },
    { id: "graph", panel: "network", label: "graph.network", ...view("Editor", isDrawn) },
    { id: "recall", panel: "network", label: "graph.recall", ...view("Recall", isMemory) },
    { id: "timing", panel: "plane", label: "graph.timing", ...view("Timing", isDrawn) },
    {
      id: "attractors",
      panel: "plane",
      label: "graph.attractors",
      ...view("Attractors", isDrawn, 20),
    },
    { id: "patterns", panel: "plane", label: "graph.patterns", ...view("Patterns", isMemory) },
    { id: "worked", panel: "working", label: "graph.worked", ...view("Working", isGraph) },
    { id: "energy", panel: "chart", label: "graph.energy", ...view("Energy", isMemory) },
    { id: "overlap", panel: "chart", label: "graph.overlap", ...view("Overlap", isMemory, 20) },
    { id: "activity", panel: "chart", label: "graph.activity", ...view("Activity", isDrawn) },
    { id: "graph-energy", panel: "chart", label: "graph.energy", ...view("Energy", isDrawn, 20) },
  ],
} satisfies Feature;
