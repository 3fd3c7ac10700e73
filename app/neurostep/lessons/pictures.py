"""Chooses the figures that stand for a lesson on the index."""

from collections.abc import Iterable

import numpy as np

from neurostep.lessons.layered_sketches import answer, transfer, wiring
from neurostep.lessons.lesson import LessonFile
from neurostep.lessons.sketch import LessonSketch, chart
from neurostep.lessons.timed_sketches import cell_sketches, graph_sketches
from neurostep_engine import Timeline, start
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats

_MOST_NANOSECONDS, _MOST_SERIES = 300_000_000, 6
_ABOUT_THE_ERROR = {"surface", "compare", "sweep"}


def picture_step(file: LessonFile, timeline: Timeline) -> int:
    """A long run is drawn part of the way through, so that the index stays quick."""
    wanted = timeline.end if file.picture_step == "end" else file.picture_step
    return min(wanted, _MOST_NANOSECONDS // timeline.machine.step_cost)


def _layered(trainer: Trainer, rows: Floats, tabs: set[str]) -> list[LessonSketch]:
    samples, inputs = trainer.data.raw.shape
    errors, weights = rows[:, :1], rows[:, 2 : 2 + _MOST_SERIES]
    has_plane = inputs <= 2 and samples > 1
    if "transfer" in tabs:
        return [transfer(trainer)]
    if tabs & _ABOUT_THE_ERROR and len(rows) > 1 and np.isfinite(errors).all():
        return [answer(trainer) if has_plane else wiring(trainer), chart(errors)]
    if has_plane:
        return [wiring(trainer), answer(trainer)]
    visibly_move = np.ptp(weights, axis=0).max() > 0.05 * np.ptp(weights)
    return [wiring(trainer), chart(weights)] if visibly_move else [wiring(trainer)]


def picture_of(timeline: Timeline, tabs: Iterable[str] = ()) -> list[LessonSketch]:
    machine, experiment, rows = timeline.machine, timeline.experiment, timeline.curve.to_array()
    if experiment.model == "cell":
        return cell_sketches(experiment, rows, timeline.step)
    if experiment.model == "graph":
        return graph_sketches(experiment, rows, start(experiment).state(), machine.state())
    assert isinstance(machine, Trainer)
    return _layered(machine, rows, set(tabs))
