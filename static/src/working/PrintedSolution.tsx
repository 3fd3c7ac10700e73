import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api, type Wait } from "../api";
import type { Explanation, WorkedSolution } from "../generated/api";
import { t } from "../i18n";
import { useLoaded } from "../waits";
import { Refusal } from "../widgets/Refusal";
import { FlowDiagram } from "./FlowDiagram";
import { Parts, Why } from "./Lines";

function Step({ step }: { step: Explanation }) {
  return (
    <article>
      <h2>{step.title}</h2>
      <Why text={step.summary} />
      <Parts parts={step.parts} />
      {step.flow && (
        <div class="flow-holder">
          <FlowDiagram flow={step.flow} />
        </div>
      )}
    </article>
  );
}

/** Not a timer, which a tab in the background would stretch to a second. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

export function PrintedSolution({ parts: [path] }: { parts: string[] }) {
  const [typeset, setTypeset] = useState<VNode[]>([]);

  /** Typesetting takes longer than the server does, so it goes a step at a time. */
  async function load(wait: Wait): Promise<WorkedSolution> {
    const solution = await api<WorkedSolution>(path + location.search, undefined, wait);
    const steps = solution.steps.map((step) => <Step key={step.step} step={step} />);
    for (const done of steps.keys()) {
      wait.report(done / steps.length, "waits.typesetting");
      setTypeset(steps.slice(0, done + 1));
      await nextTask();
      wait.signal.throwIfAborted();
    }
    return solution;
  }

  const { reply: solution, problem: refusal } = useLoaded("waits.working", load, []);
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
      {typeset}
    </main>
  );
}
