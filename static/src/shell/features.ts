// A feature is a folder in src whose feature.ts says what it adds to the page.
// Keep that file light, and bring its components in with `lazy`.
import features from "features:all";
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/** The workbench's five panels. One with nothing to show gives its room to its neighbour. */
export type PanelName = "side" | "network" | "plane" | "working" | "chart";

export const FIGURE_PANELS = ["network", "plane", "working", "chart"] as const;

export interface Part {
  /** Lower comes first. */
  order: number;
  component: ComponentType;
  /** May read signals. Left out, it always applies. */
  applies?: () => boolean;
}

export interface Tab extends Part {
  id: string;
  panel: PanelName;
  /** A catalogue key. */
  label: string;
}

interface Page {
  /** Matched against the address's path; its groups become `parts`. */
  path: RegExp;
  component: ComponentType<{ parts: string[] }>;
}

export interface Feature {
  tabs?: Tab[];
  /** Sections of the Settings tab. */
  settings?: Part[];
  /** In the header: beside the name, and on the right. */
  navigation?: Part[];
  actions?: Part[];
  /** Buttons in the Export menu. */
  exports?: Part[];
  /** At the end of the transport bar. */
  status?: Part[];
  /** Under the panels in presentation mode, which hides the side panel. */
  presenter?: Part[];
  pages?: Page[];
}

type Slot = Exclude<keyof Feature, "pages">;

export function partsOf<S extends Slot>(slot: S): NonNullable<Feature[S]> {
  const parts = features.flatMap((feature): Part[] => feature[slot] ?? []);
  const shown = parts.filter((part) => part.applies?.() ?? true).sort((a, b) => a.order - b.order);
  return shown as NonNullable<Feature[S]>;
}

export const pages = () => features.flatMap((feature) => feature.pages ?? []);

/** The chosen tab's id in each panel. A panel shows its first tab if that one does not apply. */
export const chosenTabs = signal<Partial<Record<PanelName, string>>>({});

export function showTab(panel: PanelName, id: string): void {
  chosenTabs.value = { ...chosenTabs.value, [panel]: id };
}

/** The panel that has taken the room of the other figures. */
export const enlarged = signal<PanelName | null>(null);

export function toggleEnlarged(panel: PanelName): void {
  enlarged.value = enlarged.value === panel ? null : panel;
}
