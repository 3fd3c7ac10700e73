import { model } from "../run/store";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

const view = (name: keyof typeof import("./views")) => ({
  order: 10,
  applies: () => model.value === "cell",
  component: lazy(async () => (await import("./views"))[name]),
});

export default {
  tabs: [
    { id: "settings", panel: "side", label: "layered.settings", ...view("Settings") },
    { id: "potential", panel: "network", label: "cell.potential", ...view("Potential") },
    { id: "anatomy", panel: "plane", label: "cell.anatomy", ...view("Anatomy") },
    { id: "worked", panel: "working", label: "cell.worked", ...view("Working") },
    { id: "parts", panel: "chart", label: "cell.parts", ...view("Parts") },
  ],
} satisfies Feature;
