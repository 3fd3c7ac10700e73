import { currentExperiment, currentFrame, currentScene } from "../layered/current";
import type { Plane, Point } from "./geometry";

const MOST_PLANES = 6;

/**
 * Where each of the first layer's neurons has net = 0, among the raw inputs.
 * None if derived inputs would bend them.
 */
export function planesOf(when: "before" | "after"): Plane[] {
  const { data, network } = currentExperiment();
  const { centre, spread } = currentScene();
  const { layers, record } = currentFrame();
  const columns = (data.features ?? ["x1", "x2", "x3"]).map((name) => Number(name.slice(1)) - 1);
  if (columns.some(Number.isNaN)) return [];
  const past = when === "before" ? record?.layers[0] : undefined;
  const { weights, offsets } = past ?? layers[0];
  return weights.slice(0, MOST_PLANES).map((row, neuron) => {
    const offset = (offsets?.[neuron] ?? 0) - (past?.offset_change?.[neuron] ?? 0);
    const normal: Point = [0, 0, 0];
    let constant = network.offset === "threshold" ? -offset : offset;
    for (const [source, column] of columns.entries()) {
      const gain = (row[source] - (past?.weight_change[neuron][source] ?? 0)) / spread[source];
      normal[column] += gain;
      constant -= gain * centre[source];
    }
    return { normal, constant };
  });
}
