import { useLayoutEffect, useRef } from "preact/hooks";
import { type Box, usePlacement } from "./Figure";

interface Props {
  box: Box;
  columns: number;
  /** Row by row from the top left, packed as in palette.ts. */
  pixels: Uint32Array<ArrayBuffer>;
  /** `sharp` keeps pixels square, and `tile` rounds the corners. */
  class?: "sharp" | "tile";
}

/** A picture layer of a figure, stretched over a box. */
export function Raster({ box, columns, pixels, class: look }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer), columns);
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [pixels, columns]);
  const style = usePlacement(box);
  return (
    <canvas
      ref={canvas}
      class={`raster ${look ?? ""}`}
      width={columns}
      height={pixels.length / columns}
      style={style}
    />
  );
}
