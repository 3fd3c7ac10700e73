"""Sends a watcher the part of the curve that it does not have yet."""

import math

from neurostep_engine import Timeline
from neurostep_engine.document import Part
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats

Row = list[float | None]


class CurveUpdate(Part):
    """Row i is at step i × stride. For layered networks: error, test error, tracked weights."""

    stride: int
    start: int
    """`rows` replace the watcher's rows from this one on."""
    rows: list[Row]


def _short(row: Floats) -> Row:
    return [float(f"{value:.5g}") if math.isfinite(value) else None for value in row.tolist()]


class CurveFeed:
    def __init__(self) -> None:
        self._shape: tuple[int, int | None] | None = None
        self._sent = 0

    def update(self, timeline: Timeline, with_weights: bool) -> CurveUpdate | None:
        curve = timeline.curve
        columns = 2 if isinstance(timeline.machine, Trainer) and not with_weights else None
        start = self._sent if self._shape == (curve.stride, columns) else 0
        self._shape, self._sent = (curve.stride, columns), len(curve.rows)
        rows = [_short(row[:columns]) for row in curve.rows[start:]]
        return CurveUpdate(stride=curve.stride, start=start, rows=rows) if rows else None
