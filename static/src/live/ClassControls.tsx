import { useState } from "preact/hooks";
import { messageOf } from "../api";
import { t } from "../i18n";
import { SharedUrl } from "../links/SharedUrl";
import { endClass, liveClass, startClass } from "./teaching";

export function ClassControls() {
  const [error, setError] = useState<string | null>(null);
  const started = liveClass.value;
  const toggle = () =>
    (started ? endClass : startClass)().then(
      () => setError(null),
      (cause) => setError(messageOf(cause)),
    );
  return (
    <div class="teaching">
      <p>{t("live.about")}</p>
      {started && (
        <SharedUrl label={t("live.address")} url={started.url} loopback={started.loopback_only} />
      )}
      <button type="button" class={started ? "" : "primary"} onClick={toggle}>
        {t(started ? "live.end" : "live.start")}
      </button>
      {error && (
        <p class="refusal" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}
