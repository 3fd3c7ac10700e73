"""A small figure of any model, in a unit square with y upwards. The page gives it its colours."""

from typing import Literal

import numpy as np

from neurostep_engine.document import Part
from neurostep_engine.numerics.compiler import Floats

Point = tuple[float, float]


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


class LessonSketch(Part):
    kind: Literal["network", "plane", "chart", "grid"]
    columns: int = 0
    shades: list[int] = []
    """Rows of that many bytes on the signed scale, or of confidence if there are `classes`."""
    classes: list[int] = []
    strokes: list[SketchStroke] = []
    dots: list[SketchDot] = []


def points_of(xs: Floats, ys: Floats) -> list[Point]:
    pairs = np.nan_to_num(np.column_stack([xs, ys])).clip(-9, 9).round(3)
    return [(x, y) for x, y in pairs.tolist()]


def fitted(values: Floats, low: float, high: float) -> Floats:
    """Stretched to run from low to high; a constant lies in the middle."""
    values = np.nan_to_num(values, posinf=0, neginf=0)
    if values.min() == values.max():
        return np.full_like(values, (low + high) / 2)
    return np.asarray(np.interp(values, (values.min(), values.max()), (low, high)))


def signed(values: Floats) -> Floats:
    """Scaled so that the largest in size is ±1."""
    scaled: Floats = values / (np.abs(values).max(initial=0) or 1)
    return scaled.round(2)


def chart(rows: Floats, floor: float = 0.08) -> LessonSketch:
    """Each column from left to right, on one scale."""
    time, columns = np.linspace(0, 1, len(rows)), fitted(rows, floor, 0.92).T
    strokes = [
        SketchStroke(points=points_of(time, column), series=index if len(columns) > 1 else None)
        for index, column in enumerate(columns)
    ]
    return LessonSketch(kind="chart", strokes=strokes)
