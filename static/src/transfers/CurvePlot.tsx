import { useMemo, useState } from "preact/hooks";
import { Axes, Clipped, plotBox, type Scale } from "../figures/Axes";
import { type Box, pointerAt, type Size } from "../figures/Figure";
import { circlePath, linePath } from "../figures/marks";
import type { TransferCurve } from "../generated/api";
import { t } from "../i18n";
import { currentScene, pointed, pointing, type Spot, sameSpot } from "../layered/current";
import { type Projection, project } from "../layered/plane/geometry";
import { shown } from "../layered/readings";

const TANGENT_REACH = 45;

/** A neuron's place on its curve in the step on screen. */
export interface Mark {
  spot: Spot;
  net: number;
  output: number;
  slope: number | undefined;
}

interface Props {
  size: Size;
  curve: TransferCurve;
  /** Drawn faintly, for comparison. */
  other: TransferCurve | null;
  otherName: string | undefined;
  marks: Mark[];
  /** The mark whose numbers are written out. */
  chief: Mark | undefined;
}

/** A line through the values, broken where a function without a slope jumps. */
function trace(nets: number[], values: number[], { x, y }: Projection, jumps: boolean): string {
  return linePath(
    nets.flatMap((net, i): [number, number][] => {
      const point: [number, number] = [x(net), y(values[i])];
      return jumps && i > 0 && values[i] !== values[i - 1] ? [[NaN, NaN], point] : [point];
    }),
  );
}

const isThreshold = (curve: TransferCurve) => !curve.slopes && !curve.firing;

/** At each jump, a full dot on the value that is taken and a ring on the one that is not. */
function Jumps({ curve: { nets, outputs }, x, y }: Projection & { curve: TransferCurve }) {
  const jumps = nets.map((_, i) => i).filter((i) => i > 0 && outputs[i] !== outputs[i - 1]);
  const ends = jumps.map((i) => (nets[i] > 0 ? [i - 1, i] : [i, i - 1]));
  const dots = (end: number) =>
    ends.map((pair) => circlePath(x(nets[pair[0]]), y(outputs[pair[end]]), 4)).join("");
  return (
    <>
      <path class="not-taken" d={dots(1)} />
      <path class="taken" d={dots(0)} />
    </>
  );
}

function Marks({ marks, chief, x, y, box }: Projection & Pick<Props, "marks" | "chief">) {
  const across = x.copy().clamp(true);
  const up = y.copy().clamp(true);
  const tangent = (mark: Mark, run: number): [number, number] => [
    x(mark.net + run),
    y(mark.output + run * (mark.slope ?? 0)),
  ];
  const pixelsPerNet = Math.hypot(x(1) - x(0), y(chief?.slope ?? 0) - y(0));
  const run = TANGENT_REACH / pixelsPerNet;
  return (
    <>
      {chief && (
        <Clipped box={box}>
          <path class="guide" d={`M${x(chief.net)} ${y(0)}V${up(chief.output)}H${x(0)}`} />
          {chief.slope !== undefined && (
            <path class="tangent" d={linePath([tangent(chief, -run), tangent(chief, run)])} />
          )}
        </Clipped>
      )}
      {marks.map((mark) => (
        <circle
          key={mark.spot.neuron}
          class={`neuron-mark ${across(mark.net) === x(mark.net) ? "" : "beyond"}`}
          cx={across(mark.net)}
          cy={up(mark.output)}
          r={mark === chief || sameSpot(pointed.value, mark.spot) ? 6.5 : 4}
          {...pointing(mark.spot)}
        />
      ))}
    </>
  );
}

function ReadOut({
  curve,
  index,
  x,
  box,
}: {
  curve: TransferCurve;
  index: number;
  x: Scale;
  box: Box;
}) {
  const parts = [
    `${currentScene().symbols.net} = ${shown(curve.nets[index])}`,
    `${curve.firing ? "P" : "f"} = ${shown(curve.outputs[index])}`,
    ...(curve.slopes ? [`f′ = ${shown(curve.slopes[index])}`] : []),
  ];
  return (
    <g class="read-out">
      <line
        x1={x(curve.nets[index])}
        x2={x(curve.nets[index])}
        y1={box.y}
        y2={box.y + box.height}
      />
      <text x={box.x + box.width} y={box.y - 9}>
        {parts.join(" · ")}
      </text>
    </g>
  );
}

function Legend({ curve, otherName, box }: Pick<Props, "curve" | "otherName"> & { box: Box }) {
  const entries = [
    ["output", curve.firing ? t("transfers.chance") : "f"],
    ...(curve.slopes ? [["slope", t("transfers.slope")]] : []),
    ...(curve.firing ? [["shares", t("transfers.shares")]] : []),
    ...(otherName ? [["other", otherName]] : []),
  ];
  // Under the curve's upper level, unless that would put the last rows across the axis.
  const top = Math.min(30, box.height / 2 - 15 * entries.length);
  return entries.map(([look, name], row) => (
    <g key={look} transform={`translate(${box.x + 10} ${box.y + top + 15 * row})`}>
      <path class={look} d={look === "shares" ? circlePath(9, 0, 3.5) : "M0 0h18"} />
      <text class="start soft haloed" x={24} y={4}>
        {name}
      </text>
    </g>
  ));
}

type Plotted = Pick<Props, "curve" | "other">;

/** The height covers the outputs, and the slope unless it would dwarf them. */
function fit({ curve: { nets, outputs, slopes }, other }: Plotted, box: Box): Projection {
  const values = [...outputs, ...(other?.outputs ?? []), 0, 1];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const top = Math.max(high, Math.min(Math.max(...(slopes ?? [0])), 2.5 * high));
  const room = 0.07 * (top - low);
  return project(box, [
    [nets[0], -nets[0]],
    [low - room, top + room],
  ]);
}

function Curves({ curve, other, to }: Plotted & { to: Projection }) {
  const { nets, outputs, slopes, firing } = curve;
  const { x, y, box } = to;
  return (
    <>
      <Axes x={x} y={y} xName={currentScene().symbols.net} yName="" grid />
      <path class="cross" d={`M${box.x} ${y(0)}h${box.width}M${x(0)} ${box.y}v${box.height}`} />
      <Clipped box={box}>
        {other && (
          <path class="other" d={trace(other.nets, other.outputs, to, isThreshold(other))} />
        )}
        {slopes && <path class="slope" d={trace(nets, slopes, to, new Set(slopes).size <= 3)} />}
        <path class="output" d={trace(nets, outputs, to, isThreshold(curve))} />
      </Clipped>
      {isThreshold(curve) && <Jumps curve={curve} {...to} />}
      {firing && (
        <path
          class="shares"
          d={firing.nets.map((net, i) => circlePath(x(net), y(firing.shares[i]), 3.5)).join("")}
        />
      )}
    </>
  );
}

export function CurvePlot({ size, curve, other, otherName, marks, chief }: Props) {
  const [pointer, setPointer] = useState<number | null>(null);
  // Only the marks change from step to step.
  const [to, curves] = useMemo(() => {
    const to = fit({ curve, other }, plotBox(size));
    return [to, <Curves key="curves" curve={curve} other={other} to={to} />] as const;
  }, [curve, other, size.width, size.height]);
  const { x, box } = to;
  const follow = (event: PointerEvent) => {
    const share = Math.max(0, Math.min(1, (pointerAt(event)[0] - box.x) / box.width));
    setPointer(Math.round(share * (curve.nets.length - 1)));
  };
  return (
    <g class="transfer-plot">
      {curves}
      <Legend curve={curve} otherName={otherName} box={box} />
      {pointer !== null && <ReadOut curve={curve} index={pointer} x={x} box={box} />}
      <rect
        class="catcher"
        {...box}
        onPointerDown={follow}
        onPointerMove={follow}
        onPointerLeave={(event) => event.pointerType === "mouse" && setPointer(null)}
      />
      <Marks marks={marks} chief={chief} {...to} />
    </g>
  );
}
