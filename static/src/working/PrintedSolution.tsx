import { api } from "../api";
import type { WorkedSolution } from "../generated/api";
import { t } from "../i18n";
import { useLoaded } from "../waits";
import { FlowDiagram } from "./FlowDiagram";
import { Parts, Refusal, Why } from "./Lines";

export function PrintedSolution({ parts: [path] }: { parts: string[] }) {
  const { reply: solution, problem: refusal } = useLoaded(
    "waits.working",
    (wait) => api<WorkedSolution>(path + location.search, undefined, wait),
    [],
  );
  if (solution) document.title = solution.title;
  return (
    <main class="printed in-full">
      <Refusal text={refusal} />
      {solution && (
        <header>
          <h1>{solution.title}</h1>
          <button type="button" class="primary" onClick={() => print()}>
            {t("working.print")}
          </button>
        </header>
      )}
      {solution?.steps.map((step) => (
        <article key={step.step}>
          <h2>{step.title}</h2>
          <Why text={step.summary} />
          <Parts parts={step.parts} />
          {step.flow && (
            <div class="flow-holder">
              <FlowDiagram flow={step.flow} />
            </div>
          )}
        </article>
      ))}
    </main>
  );
}
