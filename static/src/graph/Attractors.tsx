import type { Attractors as Found } from "../generated/api";
import { t } from "../i18n";
import { useSessionReply } from "../run/useSessionReply";
import { currentGraph, nameOf } from "./current";

const STEPS_SHOWN = 4;

export function Attractors() {
  const { reply, error } = useSessionReply<Found>("/attractors");
  const { nodes } = currentGraph();
  if (!reply) return <p class="hint">{error}</p>;
  const firing = (outputs: number[]) =>
    nodes.flatMap(({ signal }, i) => (!signal && outputs[i] > 0 ? nameOf(nodes, i) : [])).join(" ");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="graph-scroller" tabIndex={0}>
      <p class="hint">{t("graph.attractors_hint", { starts: reply.starts, count: reply.count })}</p>
      <table class="numbers attractors">
        <thead>
          <tr>
            <th>{t("graph.ends_in")}</th>
            <th>{t("graph.activity")}</th>
            <th>{t("graph.starts")}</th>
          </tr>
        </thead>
        <tbody>
          {reply.attractors.map(({ period, outputs, starts }, index) => (
            <tr key={index}>
              <td>{t(period === 1 ? "graph.fixed_point" : "graph.cycle", { period })}</td>
              <td>
                {outputs
                  .slice(0, STEPS_SHOWN)
                  .map((row) => firing(row) || t("graph.none"))
                  .join(" → ")}
                {period > STEPS_SHOWN && " → …"}
              </td>
              <td>{starts}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {reply.count > reply.attractors.length && (
        <p class="hint">
          {t("graph.more_endings", { count: reply.count - reply.attractors.length })}
        </p>
      )}
    </div>
  );
}
