"""What a teacher should know before setting an exercise."""

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np

from neurostep_engine.document import Part
from neurostep_engine.exercises.design import one_design
from neurostep_engine.exercises.grading import right_answers, working_grids
from neurostep_engine.exercises.questions import Exercise, Grid


class Concern(Part):
    name: Literal["saturation", "no_design", "table_shows_length", "uneven_variants"]
    question: int = 0
    smallest: float = 0
    """For saturation: the smallest change, and the decimals that would show it."""
    decimals: int = 0


def _smallest_change(exercise: Exercise, grids: list[Grid]) -> float:
    """Among the steps whose new weights these grids ask for."""
    moved = [g for g in working_grids(exercise, grids) if g.quantity == "weights" and g.step]
    changes = [grid.model_copy(update={"quantity": "weight_change"}) for grid in moved]
    found = right_answers(exercise, changes).values() if changes else []
    sizes = (abs(change) for rows in found for change in np.ravel(rows) if change)
    return float(min(sizes, default=math.inf))


def concerns(exercise: Exercise, grids: list[Grid]) -> Iterator[Concern]:
    for index, question in enumerate(exercise.questions):
        smallest = _smallest_change(exercise, [grid for grid in grids if grid.question == index])
        if smallest < 0.5 * 10**-question.decimals:
            needed = math.ceil(-math.log10(smallest))
            yield Concern(name="saturation", question=index, smallest=smallest, decimals=needed)
        if question.ask == "design" and not one_design(exercise.experiment):
            yield Concern(name="no_design", question=index)
        if question.ask == "table" and question.last is None and exercise.asks("convergence"):
            yield Concern(name="table_shows_length", question=index)
