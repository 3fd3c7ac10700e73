import { t } from "../i18n";
import { model } from "../run/store";
import { partsOf } from "../shell/features";
import { HIDEABLE, LOCKABLE, type Restrictions, restrictions } from "./restrictions";

interface Props {
  chosen: Restrictions;
  change: (changed: Restrictions) => void;
}

/** What came hidden or locked stays so in the links made from it. */
export function RestrictionFields({ chosen, change }: Props) {
  const layered = model.value === "layered";
  const present = ["settings", "transport", "tools", ...partsOf("tabs").map((tab) => tab.panel)];
  const box = (list: "hidden" | "locked", name: string, label: string) => {
    const names: string[] = chosen[list];
    const toggled = names.includes(name) ? names.filter((n) => n !== name) : [...names, name];
    return (
      <label key={name}>
        <input
          type="checkbox"
          checked={names.includes(name)}
          disabled={(restrictions.value[list] as string[]).includes(name)}
          onChange={() => change({ ...chosen, [list]: toggled })}
        />
        {label}
      </label>
    );
  };
  return (
    <div class="restrictions">
      <label>
        <b>{t("links.instructions")}</b>
        <textarea
          rows={3}
          maxLength={2000}
          placeholder={t("links.instructions_hint")}
          value={chosen.instructions}
          onInput={(event) => change({ ...chosen, instructions: event.currentTarget.value })}
        />
      </label>
      <fieldset class="check">
        <legend>{t("links.lock")}</legend>
        {layered
          ? LOCKABLE.map((name) => box("locked", name, t(`links.lock_${name}`)))
          : box("locked", "network", t("links.lock_all"))}
      </fieldset>
      <fieldset class="check">
        <legend>{t("links.hide")}</legend>
        {HIDEABLE.filter((name) => present.includes(name)).map((name) =>
          box("hidden", name, t(`links.hide_${name}`)),
        )}
      </fieldset>
    </div>
  );
}
