"""Chooses the figures that stand for a lesson on the index."""

import numpy as np

from neurostep.lessons.layered_sketches import answer, wiring
from neurostep.lessons.lesson import LessonFile
from neurostep.lessons.sketch import LessonSketch, chart
from neurostep_engine import Timeline
from neurostep_engine.layered.trainer import Trainer

_MOST_NANOSECONDS, _MOST_SERIES = 300_000_000, 6
_ABOUT_THE_ERROR = {"surface", "compare", "sweep"}


def picture_step(file: LessonFile, timeline: Timeline) -> int:
    """A long run is drawn part of the way through, so that the index stays quick."""
    wanted = timeline.end if file.picture_step == "end" else file.picture_step
    return min(wanted, _MOST_NANOSECONDS // timeline.machine.step_cost)


def picture_of(file: LessonFile, timeline: Timeline) -> list[LessonSketch]:
    machine, rows = timeline.machine, timeline.curve.to_array()
    if not isinstance(machine, Trainer):
        return [chart(rows[:, :1])]
    tabs, inputs = set(file.tabs.values()), machine.data.raw.shape[1]
    errors, weights = rows[:, :1], rows[:, 2 : 2 + _MOST_SERIES]
    has_error = bool(np.isfinite(errors).all())
    if tabs & _ABOUT_THE_ERROR and has_error:
        return [answer(machine) if inputs <= 2 else wiring(machine), chart(errors)]
    if inputs <= 2 and len(machine.data.raw) > 1:
        return [wiring(machine), answer(machine)]
    return [wiring(machine), chart(errors if has_error and "error" in tabs else weights)]
