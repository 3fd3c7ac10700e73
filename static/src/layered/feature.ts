import type { Feature } from "../shell/features";
import { ErrorChart } from "./charts/ErrorChart";
import { isLayered } from "./current";
import { Home } from "./Home";
import { Settings } from "./Settings";

export default {
  pages: [{ path: /^\/$/, component: Home }],
  tabs: [
    {
      id: "settings",
      panel: "side",
      order: 10,
      label: "shell.more",
      applies: isLayered,
      component: Settings,
    },
    {
      id: "error",
      panel: "chart",
      order: 10,
      label: "shell.phase_error",
      applies: isLayered,
      component: ErrorChart,
    },
  ],
} satisfies Feature;
