// The samples and the weights in the one space where they compete.
import { computed } from "@preact/signals";
import { currentExperiment, currentFrame, currentSamples, currentScene } from "../layered/current";
import { answers } from "../layered/pictures";
import type { Point } from "../layered/plane/geometry";
import { revealed } from "../run/transport";

const MOST_SAMPLES = 2000;

/** As the network sees them: scaled, and at unit length if it normalises. */
export const seenSamples = computed(() => {
  const { centre, spread } = currentScene();
  const { normalize } = currentExperiment().learning;
  return currentSamples()
    .inputs.slice(0, MOST_SAMPLES)
    .map((raw): Point => {
      const [x, y] = raw.map((value, i) => (value - centre[i]) / spread[i]);
      const length = normalize ? Math.hypot(x, y) : 1;
      return [x / length, y / length];
    });
});

export interface Contest {
  weights: number[][];
  /** Each sample's winner. */
  owners: Uint8Array;
  input: number[] | null;
  winner: number | null;
  /** Where the winner was, once it has moved. */
  from: number[] | null;
  /** How much each neuron learns, from 0 to 1. */
  shares: number[];
}

/** As much of the step on screen as has been revealed. */
export function currentContest(): Contest {
  const { layers, record } = currentFrame();
  const layer = record?.layers[0];
  const before = (j: number) => layer?.weights[j].map((w, i) => w - layer.weight_change[j][i]);
  const [moved, chosen] = [revealed("update"), revealed("error")];
  const winner = chosen ? (record?.winner ?? null) : null;
  return {
    weights: layers[0].weights.map((row, j) => (moved ? row : (before(j) ?? row))),
    owners: answers(),
    input: record?.input ?? null,
    winner,
    from: (moved && winner !== null && before(winner)) || null,
    shares: (chosen && layer?.signal) || [],
  };
}
