import { currentExperiment, currentScene } from "../layered/current";

/** The side of the square image that the inputs could be, from 4 × 4 up; else 0. */
export function imageSide(): number {
  const side = Math.sqrt(currentScene().bounds.length);
  return Number.isInteger(side) && side >= 4 && !currentExperiment().data.features ? side : 0;
}
