// Clicking samples in, dragging them and deleting them.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { pointerAt, stopScrolling } from "../../figures/Figure";
import { circlePath } from "../../figures/marks";
import { t } from "../../i18n";
import { changeView } from "../../run/connection";
import { announce } from "../../run/documents";
import { currentFrame, currentSamples, currentScene } from "../current";
import { addClass, paintable, removeSample, setSample } from "../samples";
import { Cursor, Picker } from "./Cursor";
import { type Bounds, type Point, type Projection, tidy } from "./geometry";
import { tool } from "./PointTools";
import { isCurve, markRadius, samplePoints } from "./Samples";

let heldBounds: Bounds | null = null;

/** The plane holds still while points are edited, until it no longer suits the data. */
function useHeldBounds(): () => void {
  const scene = currentScene();
  useEffect(() => {
    const suits = heldBounds?.every(([low, high], axis) => {
      const [least, most] = scene.bounds[axis] ?? scene.bounds[0];
      const inside = currentSamples().inputs.every(
        (input) => !(input[axis] < low || input[axis] > high),
      );
      return inside && most - least > (high - low) / 3;
    });
    if (!heldBounds || (suits && !scene.inputs && scene.bounds.length <= 2)) return;
    heldBounds = null;
    changeView({ bounds: null });
  }, [scene]);
  return () => {
    heldBounds = currentFrame().figures.plane.bounds;
    changeView({ bounds: heldBounds });
  };
}

/** With one input, a point's height is its target. */
function placeSample(row: number, [across, up]: Point, target?: number[], gesture?: object) {
  const [input, wanted] = isCurve() ? [[across], target?.with(0, up)] : [[across, up], target];
  return announce(setSample(row, input, wanted, gesture));
}

function addSample(at: Point, classIndex: number): void {
  const { targets } = currentSamples();
  const target = isCurve() ? targets?.[0] : paintable()[classIndex];
  if (targets && !target) void announce(addClass(at));
  else void placeSample(Number.POSITIVE_INFINITY, at, target);
}

function SampleCursor({ to, holdBounds }: { to: Projection; holdBounds: () => void }) {
  const points = samplePoints();
  // It is also the gesture, so that one Undo takes back all the moves of a sample.
  const [held, hold] = useState({ row: 0 });
  // Keys can come faster than the server's answers, so each goes on from the last.
  const asked = useRef<Point | null>(null);
  const row = held.row % points.length;
  async function move(at: Point): Promise<void> {
    asked.current = at;
    holdBounds();
    await placeSample(row, at, currentSamples().targets?.[row], held);
    if (asked.current === at) asked.current = null;
  }
  const remove = () => void announce(removeSample(row));
  const turn = (event: KeyboardEvent) => {
    asked.current = null;
    hold({ row: row + (event.shiftKey ? points.length - 1 : 1) });
  };
  return (
    <Cursor
      to={to}
      label={t("layered.keys_samples")}
      name={t("layered.sample_number", { number: row + 1 })}
      at={points[row]}
      move={(nudge) => move(nudge(asked.current ?? points[row]))}
      keys={{ Enter: turn, Delete: remove, Backspace: remove }}
    />
  );
}

/** A layer that takes the pointer: round the samples when moving, and everywhere otherwise. */
export function PointEditor({ to }: { to: Projection }) {
  const holdBounds = useHeldBounds();
  const drag = useRef<{ row: number; from: Point; moved: boolean } | null>(null);
  const places = samplePoints().map(to.place);
  const reach = markRadius(places.length) * 2;
  const chosen = tool.value;

  function pointAt([x, y]: Point): Point {
    const [across, up] = [[to.x, x] as const, [to.y, y] as const].map(([scale, at]) => {
      const [low, high] = scale.domain();
      return tidy(Math.max(low, Math.min(scale.invert(at), high)), (high - low) / 4);
    });
    return [across, up];
  }

  function onPointerDown(event: PointerEvent): void {
    const at = pointerAt(event);
    const gaps = places.map(([x, y]) => Math.hypot(x - at[0], y - at[1]));
    const row = gaps.indexOf(Math.min(...gaps));
    holdBounds();
    if (tool.value === "move") {
      drag.current = { row, from: at, moved: false };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    } else if (tool.value === "erase") {
      if (gaps[row] <= reach + 8) void announce(removeSample(row));
    } else {
      addSample(pointAt(at), tool.value);
    }
  }

  function onPointerMove(event: PointerEvent): void {
    const [held, at] = [drag.current, pointerAt(event)];
    if (!held) return;
    held.moved ||= Math.hypot(at[0] - held.from[0], at[1] - held.from[1]) > 3;
    if (held.moved)
      void placeSample(held.row, pointAt(at), currentSamples().targets?.[held.row], held);
  }

  const { x, y, width, height } = to.box;
  const scene = currentScene();
  const grips = useMemo(
    () => places.map((place) => circlePath(...place, reach)).join(""),
    [scene, String([to.x.domain(), to.y.domain(), x, width, height])],
  );
  return (
    <>
      <path
        class={`catcher point-editor ${tool.value === "move" ? "moving" : ""}`}
        d={tool.value === "move" ? grips : `M${x} ${y}h${width}v${height}h${-width}z`}
        onPointerDown={onPointerDown}
        onTouchStart={stopScrolling}
        onPointerMove={onPointerMove}
        onLostPointerCapture={() => {
          drag.current = null;
        }}
      />
      {typeof chosen === "number" ? (
        <Picker
          to={to}
          pick={(at) => {
            holdBounds();
            addSample(at, chosen);
          }}
        />
      ) : (
        <SampleCursor to={to} holdBounds={holdBounds} />
      )}
    </>
  );
}
