import { signal } from "@preact/signals";
import { t } from "../i18n";

export const choosing = signal(false);

export function FiguresItem() {
  const choose = () => {
    choosing.value = true;
  };
  return (
    <button type="button" onClick={choose}>
      {t("exports.menu")}
    </button>
  );
}
