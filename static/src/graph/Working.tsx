import { signedColour } from "../figures/palette";
import type { GraphRecord, NeuronUpdate, PatternMemory } from "../generated/api";
import { t } from "../i18n";
import { brief, exact } from "../numbers/format";
import { decimals } from "../shell/preferences";
import { Formula } from "../widgets/Formula";
import { currentGraph, currentState, nameOf } from "./current";
import { shapeOf } from "./Pixels";
import { isChosen } from "./selection";

const NET = String.raw`\mathrm{net}_j = \textstyle\sum_i w_{ij}\,x_i(t - \tau_{ij}) - T_j`;
const HEBB = String.raw`w_{ij} = \textstyle\sum_p x_i^p x_j^p`;
const MEMORY_NET = String.raw`\mathrm{net}_j = \textstyle\sum_{i \ne j} w_{ij}\,o_i`;
const ENERGY = String.raw`E = -\tfrac12 \textstyle\sum_{i \ne j} w_{ij}\,o_i o_j`;
const OUTPUT = String.raw`o_j(t) = f(\mathrm{net}_j)`;
const CHANCE = String.raw`P(o_j = 1) = 1/(1 + e^{-\mathrm{net}_j/T})`;

function Row({ update, record }: { update: NeuronUpdate; record: GraphRecord }) {
  const { nodes, links, memory } = currentGraph();
  const { node, net, probability, before, output } = update;
  const [n, factor] = [
    (value: number) => brief(value, decimals.value),
    (value: number) => (value < 0 ? `(${exact(value)})` : exact(value)),
  ];
  const terms = links.flatMap(({ target, weight }, index) =>
    target === node ? `${factor(weight)}×${factor(record.arrived[index])}` : [],
  );
  const columns = memory?.cue[0].length ?? 1;
  const place = { row: Math.floor(node / columns) + 1, column: (node % columns) + 1 };
  const sum = memory ? "" : `${terms.join(" + ") || 0} − ${factor(nodes[node].threshold)} = `;
  return (
    <tr class={isChosen("node", node) && !memory ? "current" : ""}>
      <th scope="row">{memory ? t("graph.pixel", place) : nameOf(nodes, node)}</th>
      <td>
        net = {sum}
        <b>{n(net)}</b>
      </td>
      <td>{probability === null ? (net >= 0 ? "≥ 0" : "< 0") : `P = ${n(probability)}`}</td>
      <td>
        {exact(before)} → {output === before ? exact(output) : <mark>{exact(output)}</mark>}
      </td>
    </tr>
  );
}

function WeightsIn({ weights, node }: { weights: number[]; node: number }) {
  const { cue, patterns } = currentGraph().memory as PatternMemory;
  return (
    <div class="weights-in">
      <div class="pixels" style={shapeOf(cue)}>
        {weights.map((weight, pixel) => (
          <span
            key={pixel}
            class={pixel === node ? "lit" : ""}
            style={{ background: signedColour((0.5 * weight) / patterns.length) }}
          >
            {exact(weight)}
          </span>
        ))}
      </div>
      <p class="hint">{t("graph.weights_in")}</p>
    </div>
  );
}

export function Working() {
  const [{ memory, temperature }, { record }] = [currentGraph(), currentState()];
  const formulas = memory
    ? [HEBB, MEMORY_NET, temperature ? CHANCE : ENERGY]
    : [NET, temperature ? CHANCE.replace("/T", "/T_{\\mathrm{temp}}") : OUTPUT];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="graph-scroller" tabIndex={0}>
      <p class="graph-formulas">
        {formulas.map((tex) => (
          <Formula key={tex} tex={tex} />
        ))}
      </p>
      {record ? (
        <table class="numbers graph-working">
          <tbody>
            {record.updates.map((update) => (
              <Row key={update.node} update={update} record={record} />
            ))}
          </tbody>
        </table>
      ) : (
        <p class="hint">{t("graph.press_step")}</p>
      )}
      {record && record.weights.length > 0 && (
        <WeightsIn weights={record.weights} node={record.updates[0].node} />
      )}
    </div>
  );
}
