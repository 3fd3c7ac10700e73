"""A layered network's figures at one step."""

import math
from typing import Literal

import numpy as np

from neurostep.figures.plane import Line, Plane
from neurostep.figures.scene import Scene
from neurostep.figures.shading import confidence, output_span, shade
from neurostep.figures.view import View
from neurostep_engine.document import Part
from neurostep_engine.layered.kernel.layout import Term
from neurostep_engine.layered.metrics import Metrics, measure
from neurostep_engine.layered.rules import OUTPUT_RANGE
from neurostep_engine.layered.state import Matrix
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats

TABLE_ROWS, PLOTTED_ROWS, MAPPED_UNITS, CURVE_POINTS = 16, 2000, 72, 160
# A picture's side in pixels, and the most multiplications to spend on it.
_FINE, _COARSE = (176, 12e6), (48, 2.5e6)
_FINE_MAP, _COARSE_MAP = 32, 14


class LayeredFigures(Part):
    """The binary message before the state holds, in order: the picture, the maps, the answers."""

    plane: Plane
    shading: Literal["signed", "classes"]
    """Signed: one byte a pixel. Classes: a grid of classes (255 for none), then of confidence."""
    span: tuple[float, float] | None
    """The values at the two ends of the scale, for the network's answer."""
    picture_size: int
    map_size: int
    """One signed map for each input and neuron, in order; 0 when the network is too large."""
    answer_count: int
    """The class or winner (255 for none) of this many samples, from the first."""
    lines: list[Line] | None
    previous_lines: list[Line] | None
    curves: Matrix | None
    """With one input: each output at evenly spaced points across the plane."""
    first_row: int
    outputs: Matrix
    """For some samples from `first_row` on, at the current weights."""
    train: Metrics | None
    test: Metrics | None


class LayeredPainter:
    def __init__(self, trainer: Trainer, scene: Scene) -> None:
        self.trainer, self._scene = trainer, scene
        self._layers = trainer.experiment.network.layers
        self._targets = trainer.data.targets if trainer.supervised else None
        self._span = output_span(self._layers[-1].transfer, self._targets)
        self._plane: Plane | None = None
        self._grids: dict[tuple[int, int], Floats] = {}

    def paint(self, view: View, coarse: bool) -> tuple[LayeredFigures, bytes]:
        trainer, data = self.trainer, self.trainer.data
        plane = Plane.of(trainer, self._scene, view)
        if plane != self._plane:
            self._plane, self._grids = plane, {}
        side, budget = _COARSE if coarse else _FINE
        cost = trainer.weight_count + 30 * data.inputs.shape[1]
        side = max(16, min(side, math.isqrt(int(budget / cost))))
        mapped = trainer.unit_count <= MAPPED_UNITS
        map_size = mapped * (_COARSE_MAP if coarse else _FINE_MAP)
        with np.errstate(all="ignore"):
            picture = self._picture(view, side)
            maps = self._maps(map_size) if mapped else b""
            outputs, answers = trainer.respond(data.inputs)
            curves = self._respond(CURVE_POINTS, 1)[0] if plane.axes[1] is None else None
            before = trainer.memory.matrix(Term.WEIGHTS_BEFORE, 0)
            first_row = view.first_row if view.first_row < len(answers) else 0
            judged = trainer.supervised
            figures = LayeredFigures(
                plane=plane,
                shading="signed" if len(picture) == side * side else "classes",
                span=self._span,
                picture_size=side,
                map_size=map_size,
                answer_count=min(len(answers), PLOTTED_ROWS),
                lines=plane.lines(trainer, trainer.weights(0)),
                previous_lines=plane.lines(trainer, before) if trainer.step else None,
                curves=None if curves is None else np.nan_to_num(curves).tolist(),
                first_row=first_row,
                outputs=np.nan_to_num(outputs.T[first_row : first_row + TABLE_ROWS]).tolist(),
                train=measure(data, data.train, outputs.T, answers) if judged else None,
                test=measure(data, data.test, outputs.T, answers) if judged else None,
            )
        return figures, picture + maps + answers[:PLOTTED_ROWS].astype(np.uint8).tobytes()

    def _respond(
        self, columns: int, rows: int, every_unit: bool = False
    ) -> tuple[Floats, np.typing.NDArray[np.int64]]:
        assert self._plane
        if (columns, rows) not in self._grids:
            grid = self._plane.grid(columns, rows)
            self._grids[columns, rows] = self.trainer.data.preparation.apply(grid)
        return self.trainer.respond(self._grids[columns, rows], every_unit)

    def _picture(self, view: View, side: int) -> bytes:
        trainer, layers = self.trainer, self._layers
        depth, neuron = view.neuron or (len(layers), 0)
        if depth < len(layers) and neuron < layers[depth].size:
            response = self._respond(side, side, every_unit=True)[0][trainer.memory.neurons(depth)]
            return shade(response[neuron], self._layer_span(depth))
        outputs, classes = self._respond(side, side)
        codes = trainer.samples.codes
        competes = trainer.experiment.learning.rule == "winner_take_all"
        if competes or (len(outputs) > 1 and len(codes)):
            return classes.astype(np.uint8).tobytes() + confidence(outputs, codes, classes)
        return shade(outputs[0], self._span)

    def _layer_span(self, depth: int) -> tuple[float, float] | None:
        is_output = depth == len(self._layers) - 1
        return self._span if is_output else OUTPUT_RANGE.get(self._layers[depth].transfer)

    def _maps(self, side: int) -> bytes:
        units = self._respond(side, side, every_unit=True)[0]
        memory, inputs = self.trainer.memory, self.trainer.data.inputs.shape[1]
        maps = (
            shade(units[memory.neurons(d)], self._layer_span(d)) for d in range(len(self._layers))
        )
        return shade(units[:inputs], None) + b"".join(maps)
