import type { ScaleContinuousNumeric } from "d3-scale";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { tick } from "../numbers/format";
import type { Box, Size } from "./Figure";

export type Scale = ScaleContinuousNumeric<number, number>;

/** The room inside the axes. */
export function plotBox({ width, height }: Size, square = false): Box {
  const box = { x: 44, y: 20, width: Math.max(width - 54, 10), height: Math.max(height - 44, 10) };
  if (!square) return box;
  const side = Math.min(box.width, box.height);
  return { x: box.x + (box.width - side) / 2, y: box.y, width: side, height: side };
}

interface Props {
  x: Scale;
  y: Scale;
  xName: string;
  yName: string;
  grid?: boolean;
  /** For axes that count, such as steps. */
  wholeX?: boolean;
  wholeY?: boolean;
  yTicks?: number[];
}

/** About `count` ticks, and more if that would leave too few to read a scale from. */
function ticksOf(scale: Scale, count: number, whole = false): number[] {
  const tries = [count, 3, 5].map((wanted) =>
    scale.ticks(Math.max(2, wanted)).filter((value) => !whole || Number.isInteger(value)),
  );
  return tries.find((ticks) => ticks.length > 1) ?? tries[0];
}

export function Axes({ x, y, xName, yName, grid, wholeX, wholeY, yTicks }: Props) {
  const [left, right] = x.range();
  const [bottom, top] = y.range();
  const nameWidth = 16 + xName.length * (/\p{Script=Han}/u.test(xName) ? 12 : 7);
  const across = ticksOf(x, (right - left) / 75, wholeX).filter(
    (value) => x(value) < right - nameWidth,
  );
  return (
    <g class="axes">
      {across.map((value) => (
        <g key={value} transform={`translate(${x(value)} ${bottom})`}>
          <line y2={4} />
          <text y={17}>{tick(value)}</text>
        </g>
      ))}
      {(yTicks ?? ticksOf(y, (bottom - top) / (grid ? 55 : 75), wholeY)).map((value) => (
        <g key={value} transform={`translate(${left} ${y(value)})`}>
          <line class={grid ? "grid" : ""} x1={grid ? right - left : -4} />
          <text class="end" x={-7} y={4}>
            {tick(value)}
          </text>
        </g>
      ))}
      <text class="end name" x={right} y={bottom + 17}>
        {xName}
      </text>
      <text class="start name" x={left - 20} y={top - 9}>
        {yName}
      </text>
    </g>
  );
}

/** Keeps its children inside a box. */
export function Clipped({ box, children }: { box: Box; children: ComponentChildren }) {
  const id = useId();
  return (
    <>
      <clipPath id={id}>
        <rect {...box} />
      </clipPath>
      <g clip-path={`url(#${id})`}>{children}</g>
    </>
  );
}
