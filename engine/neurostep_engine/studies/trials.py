"""What races and sweeps share: how long a run may take, and how it is judged."""

from typing import Annotated

import numpy as np
from pydantic import Field

from neurostep_engine.document import Part
from neurostep_engine.layered.experiment import Edit, LayeredExperiment
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.machine import Status

Epochs = Annotated[int, Field(ge=1, le=10**9)]

# A document that stops sooner is an exercise for a pencil, and shows too little of the learning.
_FEWEST_EPOCHS, _USUAL_EPOCHS, _MOST_EPOCHS = 10, 200, 50_000


class TrialResult(Part):
    status: Status
    step: int
    epochs: float
    error: float | None
    weight_length: float
    """The length of all the weights as one vector: what there is to watch without an error."""


def weight_length(trainer: Trainer) -> float:
    return float(np.hypot.reduce(trainer.memory.net.weights))


def result_of(trainer: Trainer) -> TrialResult:
    return TrialResult(
        status=trainer.status,
        step=trainer.step,
        epochs=trainer.step / trainer.probe_period,
        error=trainer.error(),
        weight_length=weight_length(trainer),
    )


def opening_edits(experiment: LayeredExperiment) -> list[Edit]:
    """The edits that are part of the start. Later ones belong to one run's own story."""
    return [edit for edit in experiment.edits if edit.step == 0 and edit.kind != "rate"]


def epoch_cost(trainer: Trainer) -> int:
    """Roughly the nanoseconds of an epoch, with the error at its end."""
    return trainer.probe_period * trainer.step_cost * 3 // 2


def fitting_epochs(trainer: Trainer, nanoseconds: int) -> int:
    """The document's own number of epochs, as far as that is telling and fits in the time."""
    own = trainer.last_step // trainer.probe_period
    wanted = _USUAL_EPOCHS if own < _FEWEST_EPOCHS else min(own, _MOST_EPOCHS)
    affordable = max(1, nanoseconds // epoch_cost(trainer))
    return wanted if wanted <= affordable else int(rounded(affordable, 1))


def rounded(value: float, figures: int) -> float:
    return float(f"{value:.{figures}g}")
