import type { ComponentProps } from "preact";

/** An invisible area of a drawing that takes the pointer, the focus and the arrow keys. */
export function Catcher({ label, ...rect }: ComponentProps<"rect"> & { label: string }) {
  // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers must pass it the arrow keys
  return <rect role="application" tabindex={0} aria-label={label} {...rect} />;
}

/** Across and up. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
