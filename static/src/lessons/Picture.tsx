import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { Drawing, Figure, type Size } from "../figures/Figure";
import { circlePath, linePath, markPath } from "../figures/marks";
import { classColour, classPixels, signedColour, signedPixels } from "../figures/palette";
import { Raster } from "../figures/Raster";
import type { LessonSketch, SketchStroke } from "../generated/api";

function strokeStyle({ value, series }: SketchStroke) {
  if (value === null) return series === null ? {} : { stroke: classColour(series) };
  const size = Math.abs(value);
  return {
    stroke: value ? signedColour(Math.sign(value) * (0.3 + 0.7 * size)) : "var(--line-strong)",
    strokeWidth: 0.8 + 2.2 * size,
  };
}

function Sketch({ sketch, size }: { sketch: LessonSketch; size: Size }) {
  const { kind, columns, shades, classes, strokes, dots } = sketch;
  const place = ([x, y]: number[]): [number, number] => [x * size.width, (1 - y) * size.height];
  const [largest, room] = kind === "network" ? [7, 20] : [5, 16];
  const radius = Math.max(2, Math.min(largest, room / Math.sqrt(dots.length)));
  const pixels = classes.length
    ? classPixels(Uint8Array.from(classes), Uint8Array.from(shades))
    : signedPixels(shades, kind === "grid" ? "full" : "region");
  return (
    <>
      {shades.length > 0 && (
        <Raster
          box={{ x: 0, y: 0, ...size }}
          columns={columns}
          class={kind === "grid" ? "sharp" : undefined}
          pixels={pixels}
        />
      )}
      <Drawing label="">
        {strokes.map((stroke, index) => (
          <path
            key={index}
            class="stroke"
            d={linePath(stroke.points.map(place))}
            style={strokeStyle(stroke)}
          />
        ))}
        {dots.map((dot, index) => (
          <path
            key={index}
            class="dot"
            d={
              dot.group === null
                ? circlePath(...place(dot.at), radius)
                : markPath(dot.group, ...place(dot.at), radius)
            }
            style={dot.group === null ? {} : { fill: classColour(dot.group) }}
          />
        ))}
      </Drawing>
    </>
  );
}

/** What a lesson's experiment comes to. The card's words stand by themselves without it. */
export function Picture({ id }: { id: string }) {
  const [sketches, setSketches] = useState<LessonSketch[]>([]);
  useEffect(() => {
    const path = `/lessons/${encodeURIComponent(id)}/picture`;
    api<LessonSketch[]>(path).then(setSketches, () => setSketches([]));
  }, [id]);
  return (
    <div class="lesson-picture" aria-hidden="true">
      {sketches.map((sketch, index) => (
        <Figure key={index} name={`sketch-${sketch.kind}`}>
          {(size) => <Sketch sketch={sketch} size={size} />}
        </Figure>
      ))}
    </div>
  );
}
