import { isLayered } from "../layered/current";
import { scene } from "../run/store";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

export default {
  tabs: [
    {
      id: "plane3d",
      panel: "plane",
      order: 20,
      label: "space.tab",
      applies: () => isLayered() && scene.value?.bounds.length === 3,
      component: lazy(async () => (await import("./PlaneInSpace")).PlaneInSpace),
    },
  ],
} satisfies Feature;
