import { t } from "../i18n";
import { useExplanation } from "./asking";
import { FlowDiagram } from "./FlowDiagram";
import { Refusal } from "./Lines";
import { Linked } from "./Linked";

export function Flow() {
  const { reply, error } = useExplanation("weights");
  if (!reply) return <Refusal text={error} />;
  if (!reply.flow) return <p class="hint">{t("working.press_step")}</p>;
  return (
    <>
      <div class="caption">
        <p>{t("working.flow_hint")}</p>
      </div>
      <Linked class="flow-holder" label={reply.title}>
        <FlowDiagram flow={reply.flow} />
      </Linked>
    </>
  );
}
