// The keyboard's ways of doing on a plane what a pointer does.
import { useState } from "preact/hooks";
import { ARROWS, Catcher, nudged, snapped } from "../../figures/Catcher";
import { t } from "../../i18n";
import { brief } from "../../numbers/format";
import type { Point, Projection } from "./geometry";

interface Props {
  to: Projection;
  label: string;
  at: Point;
  name?: string;
  move: (nudge: (from: Point) => Point) => void;
  /** What other keys do, by their names. */
  keys: Record<string, ((event: KeyboardEvent) => void) | undefined>;
}

/** A cross that the arrow keys move. It shows while it has the focus. */
export function Cursor({ to, label, at, name = "", move, keys }: Props) {
  const { box } = to;
  function onKeyDown(event: KeyboardEvent): void {
    const [arrow, act] = [ARROWS[event.key], keys[event.key]];
    if (!arrow && !act) return;
    event.preventDefault();
    if (arrow) move((from) => nudged(from, arrow, [to.x, to.y]));
    else act?.(event);
  }
  return (
    <g class="cursor">
      <Catcher {...box} label={label} onKeyDown={onKeyDown} />
      <path d={`M${to.x(at[0]) - 13} ${to.y(at[1])}h26m-13-13v26`} />
      <text class="end" x={box.x + box.width} y={box.y - 8} aria-live="polite">
        {`${name} (${at.map((value) => brief(value, 4)).join(", ")})`}
      </text>
    </g>
  );
}

/** A cursor that starts in the middle, and where Enter stands for a click. */
export function Picker({ to, pick }: { to: Projection; pick: (at: Point) => void }) {
  const [moved, setMoved] = useState<Point | null>(null);
  const axes = [to.x, to.y];
  const middle = axes.map((scale) => (scale.domain()[0] + scale.domain()[1]) / 2);
  const at = snapped(moved ?? middle, axes);
  const keys = { Enter: () => pick(at) };
  return (
    <Cursor
      to={to}
      label={t("layered.keys_pick")}
      at={at}
      move={(nudge) => setMoved(nudge(at))}
      keys={keys}
    />
  );
}
