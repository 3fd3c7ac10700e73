import "./links.css";
import { t } from "../i18n";
import { model } from "../run/store";
import { restrictions } from "./restrictions";

/** The sharer's words, and what they locked. */
export function Instructions() {
  const { instructions, locked } = restrictions.value;
  if (!instructions && !locked.length) return null;
  const names = (model.value === "layered" ? locked : ["all"]).map((name) =>
    t(`links.lock_${name}`),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long instructions scroll, by keyboard too
    <aside class="instructions" aria-label={t("links.instructions")} tabIndex={0}>
      <p>{instructions}</p>
      {locked.length > 0 && <p class="hint">{t("links.locked", { names: names.join(" · ") })}</p>}
    </aside>
  );
}
