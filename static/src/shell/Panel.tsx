import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { allLocked } from "../links/restrictions";
import { following } from "../run/store";
import { IconButton } from "../widgets/Icon";
import {
  chosenTabs,
  enlarged,
  type PanelName,
  showTab,
  type Tab,
  toggleEnlarged,
} from "./features";

export function Panel({ name, tabs }: { name: PanelName; tabs: Tab[] }) {
  const shown = tabs.find((tab) => tab.id === chosenTabs.value[name]) ?? tabs[0];
  const alone = name === "side" && tabs.length === 1;
  const content = <shown.component key={shown.id} />;
  const large = enlarged.value === name;
  const section = useRef<HTMLElement>(null);
  // A phone stacks the panels, so there a follower is taken to the one that the teacher enlarged.
  useEffect(() => {
    if (large && following.peek()) section.current?.scrollIntoView({ block: "center" });
  }, [large]);
  return (
    <section
      ref={section}
      class={`panel panel-${name} ${large ? "enlarged" : ""}`}
      data-tab={shown.id}
      aria-label={t(shown.label)}
    >
      {!alone && (
        <div class="tabs">
          {tabs.map((tab) => (
            <button
              type="button"
              key={tab.id}
              aria-pressed={tab === shown}
              onClick={() => showTab(name, tab.id)}
            >
              {t(tab.label)}
            </button>
          ))}
        </div>
      )}
      {name !== "side" && (
        <IconButton
          icon={large ? "shrink" : "enlarge"}
          class="enlarge wide-only"
          label={t(large ? "shell.shrink" : "shell.enlarge")}
          onClick={() => toggleEnlarged(name)}
        />
      )}
      <div class="panel-body">
        {shown.id === "settings" && allLocked() ? (
          <fieldset disabled class="locked-settings">
            {content}
          </fieldset>
        ) : (
          content
        )}
      </div>
    </section>
  );
}
