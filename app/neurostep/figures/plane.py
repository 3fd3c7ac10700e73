"""A flat slice through the input space: its grid of points, and where neurons' lines cross it."""

from typing import Self

import numpy as np

from neurostep.figures.scene import Scene
from neurostep.figures.view import Span, View
from neurostep_engine.document import Part
from neurostep_engine.layered.state import Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats

Line = tuple[float, float, float]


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
        points = np.tile(self.through, (rows, columns, 1))
        points[:, :, across] = left + (right - left) * (np.arange(columns) + 0.5) / columns
        if up is not None:
            points[:, :, up] = (top - (top - bottom) * (np.arange(rows) + 0.5) / rows)[:, None]
        return points.reshape(rows * columns, -1)

    def lines(self, trainer: Trainer, weights: Floats) -> list[Line] | None:
        """(a, b, c) with net = a·across + b·up + c, for each neuron. None if they would curve."""
        preparation, width = trainer.data.preparation, len(self.through)
        features = preparation.features
        if preparation.normalize or any(feature.kind != "input" for feature in features):
            return None
        fan_in = len(preparation.spread)
        per_feature = weights[:, :fan_in] / preparation.spread
        columns = [feature.columns[0] for feature in features]
        per_input = per_feature @ np.eye(width)[columns] if features else per_feature
        across, up = self.axes
        held = np.array(self.through)
        held[[across, across if up is None else up]] = 0.0
        constant = per_input @ held - per_feature @ preparation.centre
        if trainer.has_offsets:
            constant += weights[:, -1] * trainer.plan.constant
        rise = np.zeros(len(weights)) if up is None else per_input[:, up]
        lines = np.nan_to_num(np.column_stack([per_input[:, across], rise, constant]))
        return [(a, b, c) for a, b, c in lines.tolist()]
