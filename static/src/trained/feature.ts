import { isLayered } from "../layered/current";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";
import { NetworkItem, offering } from "./NetworkItem";

const NetworkDialog = lazy(async () => (await import("./NetworkDialog")).NetworkDialog);

export default {
  exports: [{ order: 40, component: NetworkItem, applies: isLayered }],
  actions: [{ order: 98, component: NetworkDialog, applies: () => offering.value && isLayered() }],
} satisfies Feature;
