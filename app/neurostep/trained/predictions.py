"""A network's answers for new inputs."""

import re

import numpy as np

from neurostep.trained.network import class_names
from neurostep_engine.document import Part
from neurostep_engine.layered.dataset import matrix
from neurostep_engine.layered.state import Matrix
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats

Label = int | str
Labels = list[Label | None]


class NetworkAnswers(Part):
    outputs: Matrix
    classes: Labels | None
    """Each row's class or winning neuron; null where no one class fits, or there are none."""


def as_labels(names: list[str]) -> list[Label]:
    """Classes that are all named by whole numbers are numbers again, as in the user's data."""
    numbered = all(re.fullmatch("0|-?[1-9][0-9]{0,14}", name) for name in names)
    return [int(name) if numbered else name for name in names]


def respond(trainer: Trainer, raw: Floats) -> tuple[Floats, Labels | None]:
    """Outputs and classes, from one pass over rows of the right width."""
    outputs, classes = trainer.answer(raw)
    if names := class_names(trainer):
        # The engine's "no class" is -1.
        return outputs, np.array([*as_labels(names), None], dtype=object)[classes].tolist()
    competes = trainer.experiment.learning.rule == "winner_take_all"
    return outputs, classes.tolist() if competes else None


def answers_of(trainer: Trainer, inputs: Matrix) -> NetworkAnswers:
    outputs, classes = respond(trainer, matrix(inputs, "predict", trainer.data.raw.shape[1]))
    return NetworkAnswers(outputs=outputs.tolist(), classes=classes)
