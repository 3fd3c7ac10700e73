// The points that the student classifies. They are no part of the experiment.
import { effect, signal } from "@preact/signals";
import { t } from "../i18n";
import { currentSamples } from "../layered/current";
import { tabSettings } from "../lessons/tabSettings";
import { exact } from "../numbers/format";

export interface TestPoint {
  input: number[];
  /** The outputs that the student predicted. */
  guess?: number[];
}

const NAMES = "ABCDEFGHIJKL";
const LARGEST = 1e12;
const all = signal<TestPoint[]>([]);

function isPoint(value: unknown): value is number[] {
  return (
    Array.isArray(value) && value.every((v) => typeof v === "number" && Math.abs(v) <= LARGEST)
  );
}

effect(() => {
  const given = tabSettings.value.design?.points;
  const points = Array.isArray(given) ? given.filter(isPoint) : [];
  all.value = points.slice(0, NAMES.length).map((input) => ({ input }));
});

/** Those that fit the network's inputs. */
export function testPoints(): TestPoint[] {
  return all.value.filter(({ input }) => input.length === currentSamples().inputs[0].length);
}

export const pointName = (index: number) => NAMES[index];
export const coordinates = (values: number[]) => `(${values.map(exact).join(", ")})`;

/** Returns the reason, if the point cannot be added. */
export function addPoint(input: unknown[]): string | null {
  const [points, count] = [testPoints(), currentSamples().inputs[0].length];
  if (!isPoint(input) || input.length !== count) return t("geometry.not_a_point", { count });
  if (points.length === NAMES.length) return t("geometry.too_many", { count: NAMES.length });
  if (points.some((point) => `${point.input}` === `${input}`)) return t("geometry.repeated");
  all.value = [...points, { input }];
  return null;
}

export function removePoint(point: TestPoint): void {
  all.value = all.value.filter((other) => other !== point);
}

export function predict(point: TestPoint, guess: number[]): void {
  all.value = all.value.map((other) => (other === point ? { ...point, guess } : other));
}

export function forgetPredictions(): void {
  all.value = all.value.map(({ input }) => ({ input }));
}
