// Cuts a frame's binary message into its parts.
import { classPixels, signedPixels } from "../figures/palette";
import { currentFrame } from "./current";

export function regionPixels(): Uint32Array<ArrayBuffer> {
  const { pictures, figures } = currentFrame();
  const area = figures.picture_size ** 2;
  const first = pictures.subarray(0, area);
  return figures.shading === "signed"
    ? signedPixels(first, "region")
    : classPixels(first, pictures.subarray(area, 2 * area));
}

/** `unit` counts through the inputs and then each layer's neurons. */
export function mapPixels(unit: number): Uint32Array<ArrayBuffer> {
  const { pictures, figures } = currentFrame();
  const area = figures.map_size ** 2;
  const start = figures.picture_size ** 2 * (figures.shading === "signed" ? 1 : 2) + unit * area;
  return signedPixels(pictures.subarray(start, start + area), "full");
}

/** The class that the network gives each of the first samples. */
export function answers(): Uint8Array {
  const { pictures, figures } = currentFrame();
  return pictures.subarray(pictures.length - figures.answer_count);
}
