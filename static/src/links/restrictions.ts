// What the sharer hid, locked and asked for.
import { signal } from "@preact/signals";
import type { LayeredExperiment, LinkView } from "../generated/api";
import { model } from "../run/store";

export type Restrictions = Pick<LinkView, "hidden" | "locked" | "instructions">;
export type Hideable = LinkView["hidden"][number];
export type Lockable = LinkView["locked"][number];

export const HIDEABLE: Hideable[] = [
  "settings",
  "transport",
  "tools",
  "network",
  "plane",
  "working",
  "chart",
];
export const LOCKABLE: Lockable[] = ["data", "network", "weights", "learning"];
export const restrictions = signal<Restrictions>({ hidden: [], locked: [], instructions: "" });

export const isHidden = (part: string) => restrictions.value.hidden.includes(part as Hideable);

export function allLocked(): boolean {
  const { length } = restrictions.value.locked;
  return model.value === "layered" ? length === LOCKABLE.length : length > 0;
}

function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!(a instanceof Object && b instanceof Object)) return false;
  const [left, right] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...left, ...right }).every((key) => same(left[key], right[key]));
}

/** What each lock holds. A document that is about to be opened may leave out its defaults. */
function held(document: Partial<LayeredExperiment>): Record<Lockable, unknown> {
  const { data, seed, learning, stop, edits = [], network } = document;
  const { layers = [], offset, ...start } = network ?? {};
  const parts = layers.map(({ weights, offsets, frozen, cut, ...shape }) => ({
    shape,
    values: { weights, offsets, frozen, cut },
  }));
  return {
    data,
    network: [offset, parts.map((part) => part.shape)],
    weights: [
      seed,
      start,
      parts.map((part) => part.values),
      edits.filter((e) => e.kind !== "rate"),
    ],
    learning: [learning, stop, edits.filter((edit) => edit.kind === "rate")],
  };
}

/** The first lock that a change of document would break. Other models lock as a whole. */
export function brokenLock(
  locks: Lockable[],
  from: { model?: string },
  to: { model?: string },
): Lockable | "all" | undefined {
  if (!locks.length) return;
  if ([from, to].some((document) => (document.model ?? "layered") !== "layered")) {
    return same(from, to) ? undefined : "all";
  }
  const [before, after] = [from, to].map((document) => held(document as LayeredExperiment));
  return locks.find((lock) => !same(before[lock], after[lock]));
}
