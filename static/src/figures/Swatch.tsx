// Samples of marks and lines, for legends. An element with `data-legend` is an entry of its
// panel's legend: a saved figure takes its swatch and that attribute's text along.
import { markPath } from "./marks";

export function MarkSwatch({ shape, colour }: { shape: number; colour: string }) {
  return (
    <svg class="swatch" viewBox="0 0 16 16" aria-hidden="true">
      <path d={markPath(shape, 8, 8, 5)} style={{ fill: colour }} />
    </svg>
  );
}

export function LineSwatch({ look = "", colour }: { look?: string; colour?: string }) {
  return (
    <svg class="swatch" viewBox="0 0 16 16" aria-hidden="true">
      <path class={`series ${look}`} d="M0 8h16" style={{ color: colour ?? "var(--ink)" }} />
    </svg>
  );
}
