import { isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

export default {
  tabs: [
    {
      id: "transfer",
      panel: "network",
      order: 30,
      label: "transfers.tab",
      applies: isLayered,
      component: lazy(async () => (await import("./Transfers")).Transfers),
    },
  ],
} satisfies Feature;
