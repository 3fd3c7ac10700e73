import { signal } from "@preact/signals";
import { t } from "../i18n";

export const settingUp = signal(false);

export function Opener() {
  const open = () => {
    settingUp.value = true;
  };
  return (
    <button type="button" onClick={open}>
      {t("homework.set")}
    </button>
  );
}
