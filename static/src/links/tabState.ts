// What the user has chosen inside tabs, in the form in which a lesson would ask for it.
import { effect, type Signal, signal } from "@preact/signals";
import { testPoints } from "../geometry/testPoints";
import { isLayered } from "../layered/current";
import { tabSettings } from "../lessons/tabSettings";

const readers = signal<Record<string, () => object>>({});

/** Put a tab's own choices in links. They come back through `tabSettings`. */
function keepInLinks(tab: string, read: () => object): void {
  readers.value = { ...readers.peek(), [tab]: read };
}

/** A tab's choices, which start as a lesson or a link sets them, and go into links in turn. */
export function tabChoices<Choices extends object>(tab: string): Signal<Partial<Choices>> {
  const choices = signal<Partial<Choices>>({});
  keepInLinks(tab, () => choices.value);
  effect(() => {
    choices.value = (tabSettings.value[tab] ?? {}) as Partial<Choices>;
  });
  return choices;
}

export function currentTabSettings(): Record<string, object> {
  const own = Object.entries(readers.value).map(([tab, read]) => [tab, read()]);
  const all: Record<string, object> = { ...tabSettings.value, ...Object.fromEntries(own) };
  return Object.fromEntries(Object.entries(all).filter(([, set]) => Object.keys(set ?? {}).length));
}

keepInLinks("design", () => {
  const { points: _, ...rest } = tabSettings.value.design ?? {};
  const points = isLayered() ? testPoints().map(({ input }) => input) : [];
  return points.length ? { ...rest, points } : rest;
});
