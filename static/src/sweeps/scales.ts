import { scaleLinear, scaleLog } from "d3-scale";
import type { Scale } from "../figures/Axes";

/** A logarithmic scale whose ticks are few, and round. */
export function logScale(low: number, high: number, range: number[]): Scale {
  const scale = scaleLog([low, high], range).clamp(true);
  const first = Math.floor(Math.log10(low));
  const decades = Math.log10(high) - Math.log10(low);
  scale.ticks = (wanted = 4) => {
    if (decades < 0.7) return scaleLinear([low, high], range).ticks(wanted);
    const multiples = 2 * decades <= wanted + 1 ? [1, 3] : [1];
    const every = Math.ceil(decades / (wanted + 1));
    return Array.from({ length: Math.ceil(decades / every) + 2 }, (_, i) => first + i * every)
      .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)))
      .filter((value) => low <= value && value <= high);
  };
  return scale;
}
