import { useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { type Picture, redrawn } from "./pictures";

export const shapeOf = (picture: Picture) => ({
  "--columns": picture[0].length,
  "--rows": picture.length,
});

export function Pixels({
  picture,
  label,
  lit,
}: {
  picture: Picture;
  label: string;
  lit: number[];
}) {
  return (
    <div class="pixels" role="img" aria-label={label} style={shapeOf(picture)}>
      {[...picture.join("")].map((mark, pixel) => (
        <span
          key={pixel}
          class={`${mark === "#" ? "on" : ""} ${lit.includes(pixel) ? "lit" : ""}`}
        />
      ))}
    </div>
  );
}

interface Props {
  picture: Picture;
  label: string;
  /** Gets the pixels of a whole stroke, so that one Undo takes it back. */
  paint: (change: (old: Picture) => Picture) => Promise<void>;
}
interface Stroke {
  on: boolean;
  pixels: number[];
}

const painted =
  ({ on, pixels }: Stroke) =>
  (old: Picture) =>
    redrawn(old, (pixel, wasOn) => (pixels.includes(pixel) ? on : wasOn));

/** Draw by dragging, or with the arrow keys and Space. */
export function PixelEditor({ picture, label, paint }: Props) {
  const [stroke, setStroke] = useState<Stroke | null>(null);
  const [focused, setFocused] = useState(0);
  const drawing = useRef<Stroke | null>(null);
  const marks = [...(stroke ? painted(stroke)(picture) : picture).join("")];
  const columns = picture[0].length;

  const extend = (event: PointerEvent) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const pixel = [...(event.currentTarget as Element).children].indexOf(under as Element);
    if (pixel < 0) return;
    const { on, pixels } = drawing.current ?? { on: marks[pixel] !== "#", pixels: [] };
    drawing.current = { on, pixels: [...pixels, pixel] };
    setStroke(drawing.current);
  };
  const finish = async () => {
    const done = drawing.current;
    drawing.current = null;
    if (done) await paint(painted(done));
    setStroke((shown) => (shown === done ? null : shown));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const jump = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!jump) return;
    event.preventDefault();
    const pixels = [...(event.currentTarget as Element).children] as HTMLElement[];
    pixels[pixels.indexOf(event.target as HTMLElement) + jump]?.focus();
  };
  const flip = (which: number) =>
    paint((old) => redrawn(old, (pixel, on) => on !== (pixel === which)));

  return (
    <fieldset
      class="pixels"
      aria-label={label}
      style={shapeOf(picture)}
      onPointerDown={(event) => {
        if (event.button) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        extend(event);
      }}
      onPointerMove={(event) => drawing.current && extend(event)}
      onPointerUp={finish}
      onPointerCancel={finish}
      onKeyDown={onKeyDown}
    >
      {marks.map((mark, pixel) => (
        <button
          type="button"
          key={pixel}
          class={mark === "#" ? "on" : ""}
          aria-label={t("graph.pixel", {
            row: Math.floor(pixel / columns) + 1,
            column: (pixel % columns) + 1,
          })}
          aria-pressed={mark === "#"}
          tabIndex={pixel === Math.min(focused, marks.length - 1) ? 0 : -1}
          onFocus={() => setFocused(pixel)}
          // A pointer's click has been drawn already.
          onClick={(event) => event.detail === 0 && flip(pixel)}
        />
      ))}
    </fieldset>
  );
}
