// The user's changes to a layered run. Some restart it; the others are edits at the current step.
import type { Edit, LayeredExperiment, Link } from "../generated/api";
import { type Outcome, revise } from "../run/documents";
import { stored } from "../stored";
import { currentFrame, currentSamples, type Spot, sameSpot, sourcesOf } from "./current";
import { type Hold, holdOf } from "./readings";
import { drawn, fitted, withLayer, withLayers, withLearning } from "./reshape";

type Change = (current: LayeredExperiment) => LayeredExperiment;

/** Whether a change of data, rule or shape starts from the weights learned so far. */
export const carriesOn = stored("carriesOn", false);

/** The weights on screen, and the links held there, as the starting ones. */
function fromHere(document: LayeredExperiment): LayeredExperiment {
  const { layers, rate, step } = currentFrame();
  const typed = document.network.layers.map((layer, index) => {
    const { weights, offsets } = layers[index];
    const sources = sourcesOf(layers[index]);
    const links = weights.flatMap((_, neuron) =>
      sources.map((source): Link => ({ neuron, source })),
    );
    const held = (hold: Hold) =>
      links.filter((link) => holdOf({ layer: index, ...link }, step) === hold);
    return { ...layer, weights, offsets, frozen: held("frozen"), cut: held("cut") };
  });
  return { ...withLearning(withLayers(document, typed), { rate }), edits: [] };
}

/** A new document, at step 0. Typed weights are cropped or padded to fit. */
export function restartWith(change: Change, gesture?: object): Outcome {
  return revise<LayeredExperiment>(
    (current) => {
      const changed = change(
        carriesOn.peek() && currentFrame().step > 0 ? fromHere(current) : current,
      );
      const inputs = (changed.data.inputs ?? currentSamples().inputs)[0].length;
      return { ...fitted(changed, inputs), edits: [] };
    },
    { gesture },
  );
}

/** A change that leaves the run's past as it is, such as its stop. */
export function keepingStep(change: Change): Outcome {
  return revise(change, { step: currentFrame().step });
}

export function newRandomWeights(): Outcome {
  return revise<LayeredExperiment>((current) => ({
    ...withLayers(current, current.network.layers.map(drawn)),
    seed: current.seed + 1,
    edits: [],
  }));
}

/** At step 0, change the start itself. Later, add edits, and drop those that lay ahead. */
function editNow(edits: Omit<Edit, "step">[], atStart: Change, gesture?: object): Outcome {
  const { step } = currentFrame();
  const replaced = (old: Edit) =>
    old.step === step && edits.some((edit) => edit.kind === old.kind && sameSpot(old, edit));
  return revise<LayeredExperiment>(
    (current) => {
      if (step === 0 && current.edits[0]?.step !== 0) return { ...atStart(current), edits: [] };
      const kept = current.edits.filter((old) => old.step <= step && !replaced(old));
      return { ...current, edits: [...kept, ...edits.map((edit) => ({ ...edit, step }))] };
    },
    { step, gesture },
  );
}

export type Setting = Spot & { source: number | null; value: number };

export function setWeights(settings: Setting[], gesture?: object): Outcome {
  const atStart: Change = (current) => {
    const start = structuredClone(currentFrame().layers);
    let changed = current;
    for (const { layer, neuron, source, value } of settings) {
      const { weights, offsets } = start[layer];
      if (source !== null) weights[neuron][source] = value;
      else if (offsets) offsets[neuron] = value;
      const cut = changed.network.layers[layer].cut.filter(
        (link) => link.neuron !== neuron || link.source !== source,
      );
      changed = withLayer(changed, layer, { weights, offsets, cut });
    }
    return changed;
  };
  const edits = settings.flatMap((setting): Omit<Edit, "step">[] => [
    // Giving a cut link a value joins it again.
    ...(holdOf(setting) === "cut" ? [{ ...setting, kind: "release" as const, value: null }] : []),
    { ...setting, kind: "weight" },
  ]);
  return editNow(edits, atStart, gesture);
}

export function setRate(rate: number): Outcome {
  const edit = { kind: "rate", value: rate, layer: 0, neuron: 0, source: null } as const;
  return editNow([edit], (current) => withLearning(current, { rate }));
}

export function setHold({ layer, neuron, source = null }: Spot, hold: Hold): Outcome {
  const kind = ({ free: "release", frozen: "freeze", cut: "cut" } as const)[hold];
  return editNow([{ kind, value: null, layer, neuron, source }], (current) => {
    const links = (list: "frozen" | "cut") => [
      ...current.network.layers[layer][list].filter(
        (link) => link.neuron !== neuron || link.source !== source,
      ),
      ...(hold === list ? [{ neuron, source }] : []),
    ];
    return withLayer(current, layer, { frozen: links("frozen"), cut: links("cut") });
  });
}
