import { signal } from "@preact/signals";
import { t } from "../i18n";

export const offering = signal(false);

export function offer(shown: boolean): void {
  offering.value = shown;
}

export function NetworkItem() {
  return (
    <button type="button" onClick={() => offer(true)}>
      {t("trained.title")}…
    </button>
  );
}
