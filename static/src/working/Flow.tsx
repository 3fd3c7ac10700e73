import { t } from "../i18n";
import { step } from "../run/store";
import { Refusal } from "../widgets/Refusal";
import { useExplanation } from "./asking";
import { FlowDiagram } from "./FlowDiagram";
import { Linked } from "./Linked";

export function Flow() {
  // Before the first step, its diagram stands with nothing in the boxes.
  const { reply, error } = useExplanation("weights", { earliest: 1 });
  const begun = step.value > 0;
  if (!reply) return <Refusal text={error} />;
  if (!reply.flow) return <p class="hint">{t("working.press_step")}</p>;
  return (
    <>
      <div class="caption">
        <p>{t(begun ? "working.flow_hint" : "working.press_step")}</p>
      </div>
      <Linked class="flow-holder" label={reply.title}>
        <FlowDiagram flow={reply.flow} blank={!begun} />
      </Linked>
    </>
  );
}
