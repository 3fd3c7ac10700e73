import { computed } from "@preact/signals";
import { isLayered } from "../layered/current";
import { step } from "../run/store";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

const Chip = lazy(async () => (await import("./Chip")).Chip);
const hasBegun = computed(() => step.value > 0);

export default {
  status: [{ order: 10, component: Chip, applies: () => isLayered() && hasBegun.value }],
} satisfies Feature;
