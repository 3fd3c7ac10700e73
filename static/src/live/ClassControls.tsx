import { t } from "../i18n";
import { SharedUrl } from "../links/SharedUrl";
import { Refusal } from "../widgets/Refusal";
import { useAction } from "../widgets/useAction";
import { endClass, liveClass, startClass } from "./teaching";

export function ClassControls() {
  const { problem, run } = useAction();
  const started = liveClass.value;
  return (
    <div class="teaching">
      <p>{t("live.about")}</p>
      {started && (
        <SharedUrl label={t("live.address")} url={started.url} loopback={started.loopback_only} />
      )}
      <button
        type="button"
        class={started ? "" : "primary"}
        onClick={() => run(started ? endClass : startClass)}
      >
        {t(started ? "live.end" : "live.start")}
      </button>
      <Refusal text={problem} />
    </div>
  );
}
