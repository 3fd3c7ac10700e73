"""A small figure of any model, in a unit square with y upwards. The page gives it its colours."""

from typing import Literal

import numpy as np

from neurostep_engine.document import Part
from neurostep_engine.numerics.compiler import Floats

Point = tuple[float, float]
_MARGIN = 0.06


class SketchStroke(Part):
    points: list[Point]
    value: float | None = None
    """A link's weight, from -1 to 1; null for a plotted line."""
    series: int | None = None
    """Tells plotted lines apart."""


class SketchDot(Part):
    at: Point
    group: int | None = None
    """A sample's class."""
    value: float | None = None
    """A signed value, from -1 to 1."""


class LessonSketch(Part):
    kind: Literal["network", "plane", "chart"]
    shades: list[int] = []
    """A square grid of bytes on the signed scale, or of confidence if there are `classes`."""
    classes: list[int] = []
    strokes: list[SketchStroke] = []
    dots: list[SketchDot] = []


def points_of(xs: Floats, ys: Floats) -> list[Point]:
    pairs = np.nan_to_num(np.column_stack([xs, ys])).clip(-9, 9).round(3)
    return [(x, y) for x, y in pairs.tolist()]


def fitted(values: Floats) -> Floats:
    """Stretched to fill the square, but for a margin; a constant lies across the middle."""
    values = np.nan_to_num(values, posinf=0, neginf=0) / 2
    low, span = values.min(), np.ptp(values)
    unit = (values - low) / span if span else np.full_like(values, 0.5)
    return np.asarray(_MARGIN + (1 - 2 * _MARGIN) * unit, dtype=np.float64)


def signed(values: Floats) -> Floats:
    """Scaled so that the largest in size is ±1."""
    return np.round(values / (np.abs(values).max(initial=0) or 1), 2)


def chart(rows: Floats) -> LessonSketch:
    """Each column against time, on one scale."""
    time, columns = np.linspace(0, 1, len(rows)), fitted(rows).T
    strokes = [
        SketchStroke(points=points_of(time, column), series=index if len(columns) > 1 else None)
        for index, column in enumerate(columns)
    ]
    return LessonSketch(kind="chart", strokes=strokes)
