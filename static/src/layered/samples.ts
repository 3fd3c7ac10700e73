// Changes to the samples. Changing a generated set turns it into typed samples.
import { t } from "../i18n";
import type { Outcome } from "../run/documents";
import { restartWith } from "./changes";
import { currentExperiment, currentSamples, currentScene } from "./current";
import { lowOutput, outputLayer, withData, withLayer } from "./reshape";
import { ignoresTargets } from "./rules";

export type Samples = ReturnType<typeof currentSamples>;

export function changeSamples(change: (samples: Samples) => Samples, gesture?: object): Outcome {
  return restartWith((document) => {
    const samples = change(currentSamples());
    const changed = withData(document, { ...samples, generator: null });
    const size = samples.targets?.[0]?.length;
    return size && !ignoresTargets(document.learning.rule)
      ? withLayer(changed, -1, { size })
      : changed;
  }, gesture);
}

export function setSample(
  row: number,
  input: number[],
  target: number[] | undefined,
  gesture?: object,
): Outcome {
  return changeSamples(
    ({ inputs, targets }) => ({
      inputs: inputs.toSpliced(row, 1, input),
      targets: targets && target ? targets.toSpliced(row, 1, target) : targets,
    }),
    gesture,
  );
}

export async function removeSample(row: number): Outcome {
  if (currentSamples().inputs.length === 1) return t("layered.last_sample");
  return changeSamples(({ inputs, targets }) => ({
    inputs: inputs.toSpliced(row, 1),
    targets: targets?.toSpliced(row, 1) ?? null,
  }));
}

/** The target rows that a new point can be given: each class's, or else the two extremes. */
export function paintable(): number[][] {
  const { codes } = currentScene();
  const { targets } = currentSamples();
  if (codes || !targets) return codes ?? [];
  const low = lowOutput(outputLayer(currentExperiment()).transfer);
  return [low, 1].map((value) => targets[0].map(() => value));
}

/** Add a sample of a class that is new, which gives every class an output of its own. */
export function addClass(input: number[]): Outcome {
  const { codes, labels } = currentScene();
  const count = (codes?.length ?? 0) + 1;
  const [low, high] = [Math.min(...(codes ?? []).flat()), Math.max(...(codes ?? []).flat())];
  const oneHot = (label: number) =>
    Array.from({ length: count }, (_, k) => (k === label ? high : low));
  return changeSamples(({ inputs }) => ({
    inputs: [...inputs, input],
    targets: [...(labels ?? []), count - 1].map(oneHot),
  }));
}
