// Cuts a frame's binary message into its parts.
import { classPixels, signedPixels } from "../figures/palette";
import type { LayeredFigures } from "../generated/api";
import { currentFrame } from "./current";

/** A square of signed bytes; or one of classes, and then one of confidences. */
export function shadedPixels(
  bytes: Uint8Array,
  shading: LayeredFigures["shading"],
): Uint32Array<ArrayBuffer> {
  const area = bytes.length / 2;
  return shading === "signed"
    ? signedPixels(bytes, "region")
    : classPixels(bytes.subarray(0, area), bytes.subarray(area));
}

function regionBytes({ picture_size, shading }: LayeredFigures): number {
  return picture_size ** 2 * (shading === "signed" ? 1 : 2);
}

export function regionPixels(): Uint32Array<ArrayBuffer> {
  const { pictures, figures } = currentFrame();
  return shadedPixels(pictures.subarray(0, regionBytes(figures)), figures.shading);
}

/** `unit` counts through the inputs and then each layer's neurons. */
export function mapPixels(unit: number): Uint32Array<ArrayBuffer> {
  const { pictures, figures } = currentFrame();
  const area = figures.map_size ** 2;
  const start = regionBytes(figures) + unit * area;
  return signedPixels(pictures.subarray(start, start + area), "full");
}

/** The class that the network gives each of the first samples. */
export function answers(): Uint8Array {
  const { pictures, figures } = currentFrame();
  return pictures.subarray(pictures.length - figures.answer_count);
}
