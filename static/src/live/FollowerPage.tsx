import "./live.css";
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { LinkView } from "../generated/api";
import { t } from "../i18n";
import { takeCopy } from "../links/addressBar";
import { DeadEnd } from "../links/DeadEnd";
import { showView } from "../links/view";
import { follow } from "../run/connection";
import { experiment } from "../run/store";
import { Workbench } from "../shell/Workbench";

const ending = signal<string | null>(null);
let lastView: Record<string, unknown> = {};

/** Only what the teacher changed, so that a follower's own choice of tab stays until then. */
function onView(view: LinkView): void {
  const changed = Object.entries(view).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(lastView[key]),
  );
  lastView = { ...view };
  showView(Object.fromEntries(changed));
}

function onEnd(message: string): void {
  ending.value = message;
}

export function FollowerPage({ parts: [key] }: { parts: string[] }) {
  useEffect(() => follow({ key, onView, onEnd }), []);
  if (ending.value && !experiment.value) return <DeadEnd message={ending.value} />;
  return <Workbench />;
}

export function FollowerStatus() {
  return (
    <div class="following">
      <p role="status" class={ending.value ? "" : "on-air"}>
        {t(ending.value ? "live.ended" : "live.following")}
      </p>
      <button type="button" class="primary" onClick={takeCopy}>
        {t("live.take_copy")}
      </button>
    </div>
  );
}
