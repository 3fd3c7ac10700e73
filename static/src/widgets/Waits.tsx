import "./waits.css";
import { signal } from "@preact/signals";
import { useId, useLayoutEffect } from "preact/hooks";
import { t } from "../i18n";
import { type Shown, waits } from "../waits";
import { IconButton } from "./Icon";

/** A modal dialog puts all else out of reach, so each has its own list, and the newest shows. */
const lists = signal<string[]>([]);

function Running({ label, done, close }: Shown) {
  return (
    <div class="wait">
      <p aria-live="polite">{t(label)}</p>
      <span class="hint">{done !== null && `${Math.floor(100 * done)}%`}</span>
      {/* Only a new element goes back to having no value. */}
      <progress key={done === null} aria-label={t(label)} {...(done !== null && { value: done })} />
      <button type="button" onClick={close}>
        {t("waits.cancel")}
      </button>
    </div>
  );
}

function Stopped({ again, close }: Shown) {
  return (
    <div class="wait stopped">
      <p aria-live="polite">{t("waits.cancelled")}</p>
      <button
        type="button"
        onClick={() => {
          close();
          again?.();
        }}
      >
        {t("waits.again")}
      </button>
      <IconButton icon="close" label={t("waits.dismiss")} onClick={close} />
    </div>
  );
}

export function Waits() {
  const id = useId();
  useLayoutEffect(() => {
    lists.value = [...lists.peek(), id];
    return () => {
      lists.value = lists.peek().filter((other) => other !== id);
    };
  }, []);
  if (!waits.value.size || lists.value.at(-1) !== id) return null;
  return (
    <div class="waits">
      {[...waits.value].map(([key, shown]) =>
        shown.again ? <Stopped key={key} {...shown} /> : <Running key={key} {...shown} />,
      )}
    </div>
  );
}
