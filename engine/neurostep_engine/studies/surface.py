"""The error over a grid of two weights, and the path that learning takes across it."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from neurostep_engine.document import LARGEST, Number, Part, Step
from neurostep_engine.layered.experiment import LayeredExperiment, Link, Position, cell_of
from neurostep_engine.layered.kernel.layout import Term
from neurostep_engine.layered.state import Matrix, Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.refusal import Refusal
from neurostep_engine.studies.pacing import Work, advance_to, error_cost, follow, portion
from neurostep_engine.timeline import SLICE_NANOSECONDS

Span = tuple[Number, Number]
GridSize = Annotated[int, Field(ge=2, le=201)]

_COARSEST, _FINEST = 9, 61
# The nanoseconds to spend on a grid, and on looking ahead, when nobody says how much.
_GRID_BUDGET, _PATH_BUDGET = 200_000_000, 100_000_000
_PATH_SHARE = _PATH_BUDGET / (_PATH_BUDGET + _GRID_BUDGET)
_OVERFLOWED = 1e300
# Once the error has grown this many times, the path has run away and the view lets it go.
_RUNAWAY = 30


class Weight(Link):
    layer: Position = 0


class SurfaceOptions(Part):
    step: Step = 0
    """The other weights are held at their values at this step."""
    axes: tuple[Weight, Weight] | None = None
    """The weights across and up. Default: two that move far."""
    bounds: tuple[Span, Span] | None = None
    """Default: the path, with a margin."""
    size: GridSize | None = None
    """Points along each side. Default: up to 61, fewer where each is costly."""
    until: Step | None = None
    """Where the path stops. Default: the run's end if that is near, and at least `step`."""


class ErrorGrid(Part):
    step: int
    x: Vector
    y: Vector
    errors: Matrix
    """errors[row][column] is at x[column] and y[row]. An overflow is given as 1e300."""


class WeightPath(Part):
    steps: list[int]
    x: Vector
    y: Vector
    errors: Vector
    """The run's own errors. Those of a slice do not lie on its grid."""
    ended: bool


class ErrorSurface(ErrorGrid):
    axes: tuple[Weight, Weight]
    is_slice: bool
    """Whether other weights learn too, so that the grid holds only at `step`."""
    path: WeightPath


def places_of(trainer: Trainer, axes: tuple[Weight, Weight]) -> list[int]:
    places = []
    for index, axis in enumerate(axes):
        field = f"axes[{index}]"
        if axis.layer >= trainer.depth:
            raise Refusal("no_such_link", field)
        links = trainer.memory.places(axis.layer)
        fan_in = links.shape[1] - trainer.has_offsets
        exists = trainer.has_offsets if axis.source is None else axis.source < fan_in
        if axis.neuron >= len(links) or not exists:
            raise Refusal("no_such_link", field)
        places.append(int(links[cell_of(axis)]))
    if places[0] == places[1]:
        raise Refusal("surface_same_axes", "axes")
    return places


def _weight_at(trainer: Trainer, place: int) -> Weight:
    layer, neuron, source = trainer.memory.link_at(place)
    return Weight(layer=layer, neuron=neuron, source=source)


def _check(trainer: Trainer) -> None:
    if not trainer.has_loss:
        raise Refusal("surface_needs_error", "learning.rule")
    if trainer.weight_count < 2:
        raise Refusal("surface_needs_two", "network.layers")


def error_grid(
    trainer: Trainer, places: list[int], bounds: tuple[Span, Span], size: int | None
) -> Work[ErrorGrid]:
    """The grid through the trainer's present weights, which it leaves as they were."""
    _check(trainer)
    if any(low >= high for low, high in bounds):
        raise Refusal("surface_bounds", "bounds")
    cost, weights = error_cost(trainer), trainer.memory.net.weights
    size = size or max(_COARSEST, min(_FINEST, math.isqrt(_GRID_BUDGET // cost)))
    x, y = (np.linspace(low, high, size).tolist() for low, high in bounds)
    errors, held, (across, up) = np.empty(size * size), weights[places], places
    per_slice = max(1, SLICE_NANOSECONDS // cost)
    for first in range(0, errors.size, per_slice):
        for point in range(first, min(first + per_slice, errors.size)):
            weights[across], weights[up] = x[point % size], y[point // size]
            errors[point] = trainer.error()
        weights[places] = held
        yield first / errors.size
    rows = np.fmin(errors, _OVERFLOWED).reshape(size, size)
    return ErrorGrid(step=trainer.step, x=x, y=y, errors=rows.tolist())


def _bounds_round(points: Floats) -> tuple[Span, Span]:
    """Both axes get one scale, so that the steepest way down crosses the contours squarely."""
    points = np.clip(points, -LARGEST / 4, LARGEST / 4)
    low, high = points.min(axis=0), points.max(axis=0)
    reach = max(0.8 * float((high - low).max()), 0.1 * float(np.abs(points).max()), 1.0)
    across, up = ((low + high) / 2).tolist()
    return (across - reach, across + reach), (up - reach, up + reach)


def error_surface(experiment: LayeredExperiment, options: SurfaceOptions) -> Work[ErrorSurface]:
    trainer = Trainer(experiment)
    _check(trainer)
    weights, free = trainer.memory.net.weights, trainer.memory.terms[Term.FREE].copy()
    start, first_weights = trainer.snapshot(), weights.copy()
    watched = np.array(places_of(trainer, options.axes)) if options.axes else trainer.tracked
    until = options.until
    if until is None:
        until = max(options.step, _PATH_BUDGET // trainer.step_cost)
    steps: list[int] = []
    rows: list[Floats] = []

    def note() -> None:
        steps.append(trainer.step)
        rows.append(np.append(weights[watched], trainer.error() or 0.0))

    yield from portion(follow(trainer, until, note), 0, _PATH_SHARE)
    ended, table = trainer.status != "ready", np.array(rows)
    travel = np.ptp(table[:, :-1], axis=0) + free[watched]
    columns = np.sort(np.argsort(-travel, kind="stable")[:2])
    places, points, errors = watched[columns].tolist(), table[:, columns], table[:, -1]
    is_slice = bool(np.delete((free > 0) | (weights != first_weights), places).any())
    if trainer.step > options.step:
        trainer.restore(start)
    yield from advance_to(trainer, options.step)
    tame = errors <= _RUNAWAY * max(errors[0], 1.0)
    bounds = options.bounds or _bounds_round(points[tame])
    grid = yield from portion(error_grid(trainer, places, bounds, options.size), _PATH_SHARE, 1)
    x, y = points.T.tolist()
    return ErrorSurface(
        **dict(grid),
        axes=(_weight_at(trainer, places[0]), _weight_at(trainer, places[1])),
        is_slice=is_slice,
        path=WeightPath(steps=steps, x=x, y=y, errors=errors.tolist(), ended=ended),
    )
