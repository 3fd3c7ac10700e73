// Keeps the address bar a link to what is on screen, and opens the link that a visit came by.
import { effect } from "@preact/signals";
import { api, ROOT } from "../api";
import { t } from "../i18n";
import { lesson } from "../lessons/current";
import { resumeTeaching } from "../live/teaching";
import type { Outcome } from "../run/documents";
import { experiment, notice, sessionId, step } from "../run/store";
import { playing } from "../run/transport";
import { stored } from "../stored";
import { type Linked, readAddress, Unreadable, writeAddress } from "./address";
import { keep, recall } from "./largeDocuments";
import { currentView, openLinked } from "./view";

// Mail programs and servers' limits begin to cut addresses at about this length.
const LONGEST_ADDRESS = 8000;
// Safari allows a hundred rewrites in thirty seconds.
const REST_MILLISECONDS = 320;
const RESTS_IN_PLAY = 5;
const MOST_RECENT = 20;

interface Handover {
  hrefs: string[];
  linked: Linked;
  session: string | null;
}

/** What a page passes to the next in its tab. The address can trail the screen by a moment. */
const handover = stored<Handover | null>("handover", null, "tab");
let arrival: Linked | null = null;
let written = "";
// A slow reload asks for the address as it was, while this page may still be rewriting it.
let recent: string[] = [];
let large: { experiment: object; kept: Promise<string> } | null = null;

function onScreen(): Linked {
  return { experiment: experiment.value ?? {}, step: step.value, ...currentView() };
}

async function addressOf({ experiment = {}, ...rest }: Linked): Promise<string> {
  const page = new URL(lesson.peek()?.url ?? `${ROOT}/`, location.href).href;
  const isSet = (value: unknown) => !["null", '""', "[]", "{}"].includes(JSON.stringify(value));
  const view = Object.fromEntries(Object.entries(rest).filter(([, value]) => isSet(value)));
  if (large?.experiment !== experiment) {
    const fragment = await writeAddress({ experiment, ...view });
    if (fragment.length <= LONGEST_ADDRESS) return page + fragment;
    large = { experiment, kept: keep(experiment) };
  }
  const where = await large.kept.then(
    (kept) => ({ kept }),
    () => ({ experiment }),
  );
  return page + (await writeAddress({ ...where, ...view }));
}

function keepAddressCurrent(keepsFirst: boolean): void {
  let unwritten: Linked | null = null;
  let busy = false;
  let skips = keepsFirst;
  async function write(): Promise<void> {
    busy = true;
    while (unwritten) {
      const linked = unwritten;
      unwritten = null;
      const href = await addressOf(linked);
      try {
        // If it is not what was last written, the user has just pasted another link.
        if (location.href === written) history.replaceState(null, "", href);
        else return;
        written = href;
        recent = [...recent.slice(-MOST_RECENT), href];
      } catch {
        // A sandboxed frame has no address of its own to change.
      }
      // Rewriting the address costs the browser a frame, so it happens less often during play.
      for (let rests = 0; rests < (playing.peek() ? RESTS_IN_PLAY : 1); rests++) {
        await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
      }
    }
    busy = false;
  }
  effect(() => {
    unwritten = onScreen();
    if (!busy && !skips) void write();
    skips = false;
  });
  if (!keepsFirst) recent = [written];
  addEventListener("pagehide", () => handOver(location.href === written ? recent : []));
}

function handOver(hrefs: string[]): void {
  // If this one is too large to store, the one before must not stand in for it.
  handover.value = null;
  handover.value = { hrefs, linked: onScreen(), session: sessionId.peek() };
}

/** Leave this page for a workbench of one's own, at what is on screen. */
export async function takeCopy(): Promise<void> {
  const href = await addressOf(onScreen());
  handOver([href]);
  location.assign(href);
}

/** Have `begin` open this, in a session that is already at its step. */
export function arriveAt(linked: Linked, session: string): void {
  arrival = linked;
  sessionId.value = session;
}

export const cameByLink = () => !!(arrival || location.hash);

/** A copy of the last page's session spares a replay. Without it, the link is still enough. */
async function copyOf(session: string, step: number): Promise<string | null> {
  return api<{ id: string }>(`/sessions/${session}/copies`, { step }).then(
    ({ id }) => id,
    () => null,
  );
}

async function fromAddress(): Promise<Linked> {
  const last = handover.peek();
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (last?.hrefs.slice(visit?.type === "reload" ? 0 : -1).includes(location.href)) {
    const { session, linked } = last;
    if (session && linked.step) sessionId.value ??= await copyOf(session, linked.step);
    return linked;
  }
  const linked = await readAddress(location.hash);
  const experiment = linked.kept ? await recall(linked.kept) : linked.experiment;
  if (!experiment) throw new Unreadable("links.kept_elsewhere");
  return { ...linked, experiment };
}

/** Open the link in the address, or else the page's own start. From then on, keep it current. */
export async function begin(start: () => Outcome): Promise<void> {
  written = location.href;
  addEventListener("hashchange", () => location.reload());
  const teach = resumeTeaching();
  let fault: string | null = null;
  if (cameByLink()) {
    try {
      fault = await openLinked(arrival ?? (await fromAddress()));
    } catch (error) {
      fault = t(error instanceof Unreadable ? error.message : "links.cut_short");
    }
  }
  const refusal = fault || !cameByLink() ? await start() : null;
  if (fault ?? refusal) notice.value = fault ?? refusal;
  // A link that failed stays in the address until something changes, so that it can be checked.
  if (experiment.peek()) keepAddressCurrent(fault !== null);
  teach();
}
