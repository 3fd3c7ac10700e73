// The view: everything on screen besides the document and the step.
import { batch } from "@preact/signals";
import type { LinkView } from "../generated/api";
import { selected, spotFrom, spotNumbers } from "../layered/current";
import { lesson } from "../lessons/current";
import { tabSettings } from "../lessons/tabSettings";
import { changeView, view } from "../run/connection";
import { type Outcome, openLinkedDocument } from "../run/documents";
import { following, phase, step } from "../run/store";
import { go, phases, SPEEDS, speed, stride } from "../run/transport";
import { chosenTabs, enlarged, FIGURE_PANELS } from "../shell/features";
import type { Linked } from "./address";
import { HIDEABLE, LOCKABLE, restrictions } from "./restrictions";
import { currentTabSettings } from "./tabState";

export function currentView(): LinkView {
  return {
    tabs: chosenTabs.value,
    tab_settings: currentTabSettings(),
    enlarged: enlarged.value,
    phase: phase.value,
    stride: stride.value,
    speed: speed.value ?? "full",
    axes: view.value.axes ?? null,
    selected: selected.value && spotNumbers(selected.value),
    lesson: lesson.value?.id ?? null,
    ...restrictions.value,
  } as LinkView;
}

const indexes = (value: unknown, least: number): value is number[] =>
  Array.isArray(value) &&
  value.length >= 2 &&
  value.every((v) => Number.isInteger(v) && v >= least);

function among<Name>(known: Name[], given: unknown): Name[] {
  return known.filter((name) => Array.isArray(given) && given.includes(name));
}

/** Apply the parts that are given. Anyone can write an address, so nonsense is passed over. */
export function showView(given: Partial<LinkView>): void {
  batch(() => {
    if (given.tabs) chosenTabs.value = { ...given.tabs };
    if (given.tab_settings) tabSettings.value = { ...given.tab_settings };
    if (given.enlarged !== undefined) {
      enlarged.value = FIGURE_PANELS.find((panel) => panel === given.enlarged) ?? null;
    }
    if (given.stride && ["phase", "sample", "epoch"].includes(given.stride)) {
      stride.value = given.stride;
    }
    const pace = given.speed === "full" ? null : (given.speed ?? 0);
    if (SPEEDS.includes(pace)) speed.value = pace;
    if (indexes(given.axes, 0)) changeView({ axes: [given.axes[0], given.axes[1]] });
    if (given.selected === null) selected.value = null;
    if (indexes(given.selected, -1)) selected.value = spotFrom(given.selected);
    if (following.peek()) {
      if (given.phase !== undefined) phase.value = given.phase;
    } else if (given.phase && phases.peek().includes(given.phase) && step.peek() > 0) {
      go({ step: step.peek(), phase: given.phase });
    }
  });
}

/** Put a link's or a file's content on screen. */
export async function openLinked(linked: Linked): Outcome {
  const before = restrictions.peek();
  // These come first, so that nothing hidden is ever drawn.
  showView({ tabs: linked.tabs, enlarged: linked.enlarged });
  restrictions.value = {
    hidden: among(HIDEABLE, linked.hidden),
    locked: among(LOCKABLE, linked.locked),
    instructions: String(linked.instructions ?? "").slice(0, 2000),
  };
  const refusal = await openLinkedDocument(linked.experiment ?? {}, linked.step ?? 0);
  if (refusal) restrictions.value = before;
  else showView(linked);
  return refusal;
}
