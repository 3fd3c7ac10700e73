// The run on screen, when it is a cell.
import type { CellExperiment, CellState, Synapse } from "../generated/api";
import { revise } from "../run/documents";
import { experiment, frame, step } from "../run/store";

export const STEPS_PER_MS = 10;
export const currentCell = () => experiment.value as CellExperiment;
export const currentState = () => frame.value as CellState;

/** The cursor stays, so that the trace so far is redrawn with the change. */
export function changeCell(
  change: (cell: CellExperiment) => Partial<CellExperiment>,
  gesture?: object,
) {
  const options = { step: step.peek(), gesture };
  return revise<CellExperiment>((cell) => ({ ...cell, ...change(cell) }), options);
}

export function changeSynapse(
  index: number,
  change: (synapse: Synapse) => Partial<Synapse>,
  gesture?: object,
) {
  return changeCell(
    ({ synapses }) => ({
      synapses: synapses.map((old, i) => (i === index ? { ...old, ...change(old) } : old)),
    }),
    gesture,
  );
}
