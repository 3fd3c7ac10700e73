// The teacher's side of a live class. It lasts across reloads and lessons in the same tab.
import { effect } from "@preact/signals";
import { Refused, request } from "../api";
import type { LiveClass } from "../generated/api";
import { t } from "../i18n";
import { currentView } from "../links/view";
import { connected, notice, sessionId } from "../run/store";
import { stored } from "../stored";

export const liveClass = stored<(LiveClass & { session: string }) | null>("teaching", null, "tab");

const publish = (session: string) =>
  request(`/sessions/${session}/live`, { view: currentView() }, { method: "PUT" });

// Requests go one at a time, so that an old view can neither win nor restart an ended class.
let queue: Promise<unknown> = Promise.resolve();
let queued = false;

export async function startClass(): Promise<void> {
  const session = sessionId.peek() ?? "";
  liveClass.value = { ...(await (await publish(session)).json()), session };
}

export async function endClass(): Promise<void> {
  const ending = queue.then(async () => {
    await request(`/sessions/${liveClass.peek()?.session}/live`, undefined, { method: "DELETE" });
    liveClass.value = null;
  });
  queue = ending.catch(() => {});
  return ending;
}

async function publishNewest(): Promise<void> {
  queued = false;
  const session = liveClass.peek()?.session;
  try {
    if (session) await publish(session);
  } catch (error) {
    if (error instanceof Refused && error.problem.code === "no_session") {
      liveClass.value = null;
      notice.value = t("live.lost");
    }
  }
}

/** Take up this tab's class, if it has one. Call the result once the run is on screen. */
export function resumeTeaching(): () => void {
  if (liveClass.value) sessionId.value = liveClass.value.session;
  return () =>
    effect(() => {
      if (!liveClass.value || !connected.value) return;
      currentView();
      if (!queued) queue = queue.then(publishNewest);
      queued = true;
    });
}
