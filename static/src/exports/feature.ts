import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";
import { choosing, FiguresItem } from "./FiguresItem";

const FiguresDialog = lazy(async () => (await import("./FiguresDialog")).FiguresDialog);

export default {
  exports: [{ order: 50, component: FiguresItem }],
  // The dialog cannot live in the menu, which hides as it opens.
  actions: [{ order: 99, component: FiguresDialog, applies: () => choosing.value }],
} satisfies Feature;
