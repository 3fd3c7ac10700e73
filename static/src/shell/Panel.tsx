import { t } from "../i18n";
import { allLocked } from "../links/restrictions";
import { chosenTabs, type PanelName, showTab, type Tab } from "./features";

export function Panel({ name, tabs }: { name: PanelName; tabs: Tab[] }) {
  const shown = tabs.find((tab) => tab.id === chosenTabs.value[name]) ?? tabs[0];
  const alone = name === "side" && tabs.length === 1;
  const content = <shown.component key={shown.id} />;
  return (
    <section class={`panel panel-${name}`} data-tab={shown.id} aria-label={t(shown.label)}>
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
