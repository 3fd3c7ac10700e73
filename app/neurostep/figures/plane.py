"""A flat slice through the input space: its grid of points, and where neurons' lines cross it."""

from collections.abc import Hashable
from threading import Lock
from typing import Self

import numpy as np
from cachetools import LRUCache, cached

from neurostep.figures.scene import Scene
from neurostep.figures.view import Span, View
from neurostep_engine.document import Part
from neurostep_engine.layered.features import Preparation
from neurostep_engine.layered.state import Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats

Line = tuple[float, float, float]
_GRID_CACHE_BYTES, _CACHED_PLANES = 24_000_000, 256


class Plane(Part):
    axes: tuple[int, int | None]
    """The raw inputs across and up; the second is null when there is only one input."""
    bounds: tuple[Span, Span]
    through: Vector
    """The other inputs are held at this point's values."""

    @classmethod
    def of(cls, trainer: Trainer, scene: Scene, view: View) -> Self:
        """With more than two inputs, it passes through the current sample."""
        raw = trainer.data.raw
        width = raw.shape[1]
        across, up = view.axes or scene.axes
        if across == up or max(across, up) >= width:
            across, up = scene.axes
        row = trainer.data.train[trainer.memory.progress["sample"]]
        return cls(
            axes=(across, up if width > 1 else None),
            bounds=view.bounds or (scene.bounds[across], scene.bounds[up]),
            through=raw[row].tolist() if width > 2 else [0.0] * width,
        )

    def grid(self, columns: int, rows: int) -> Floats:
        """Raw inputs at the centres of a picture's pixels, row by row from the top left."""
        (left, right), (bottom, top) = self.bounds
        across, up = self.axes
        points = np.empty((rows, columns, len(self.through)))
        if len(self.through) > 2:
            points[:] = self.through
        points[:, :, across] = left + (right - left) * (np.arange(columns) + 0.5) / columns
        if up is not None:
            points[:, :, up] = (top - (top - bottom) * (np.arange(rows) + 0.5) / rows)[:, None]
        return points.reshape(rows * columns, -1)

    def lines(self, trainer: Trainer, weights: Floats) -> list[Line] | None:
        """(a, b, c) with net = a·across + b·up + c, for each neuron. None if they would curve."""
        constant = trainer.plan.constant if trainer.has_offsets else None
        if (sources := _source_lines(self, trainer.data.preparation, constant)) is None:
            return None
        return [(a, b, c) for a, b, c in (weights @ sources).tolist()]


def _by_value(plane: Plane, preparation: Preparation, *rest: Hashable) -> Hashable:
    scaling = (preparation.centre.tobytes(), preparation.spread.tobytes(), preparation.normalize)
    return plane.axes, plane.bounds, tuple(plane.through), *preparation.features, scaling, rest


# A class mostly looks at the same planes, and one grid is larger than the rest of a session.
@cached(LRUCache(_GRID_CACHE_BYTES, lambda grid: grid.nbytes), _by_value, Lock())
def seen_grid(plane: Plane, preparation: Preparation, columns: int, rows: int) -> Floats:
    """The plane's grid as a network sees it. Do not change it: sessions share it."""
    return preparation.apply(plane.grid(columns, rows))


@cached(LRUCache(_CACHED_PLANES), _by_value, Lock())
def _source_lines(plane: Plane, preparation: Preparation, constant: float | None) -> Floats | None:
    """Each of a neuron's sources as (a, b, c), so that its own line is their weighted sum."""
    features = preparation.features
    if preparation.normalize or any(feature.kind != "input" for feature in features):
        return None
    raw = np.zeros((len(plane.through), 3))
    raw[:, 2] = plane.through
    for place, axis in enumerate(plane.axes):
        if axis is not None:
            raw[axis] = np.eye(3)[place]
    sources = raw[[feature.columns[0] for feature in features]] if features else raw
    sources[:, 2] -= preparation.centre
    sources /= preparation.spread[:, None]
    return sources if constant is None else np.vstack([sources, [0.0, 0.0, constant]])
