import type { Explanation } from "../generated/api";
import { Parts, Why } from "../working/Lines";

export function Worked({ steps }: { steps: Explanation[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="worked-steps in-full" tabIndex={0}>
      {steps.map((step) => (
        <section key={step.step}>
          <h3>{step.title}</h3>
          <Why text={step.summary} />
          <Parts parts={step.parts} />
        </section>
      ))}
    </div>
  );
}
