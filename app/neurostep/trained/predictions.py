"""A network's answers for new inputs."""

import re

from neurostep.trained.network import class_names
from neurostep_engine.document import Part
from neurostep_engine.layered.dataset import matrix
from neurostep_engine.layered.state import Matrix
from neurostep_engine.layered.trainer import Trainer

Label = int | str


class NetworkAnswers(Part):
    outputs: Matrix
    classes: list[Label | None] | None
    """Each row's class or winning neuron; null where no one class fits, or there are none."""


def as_labels(names: list[str]) -> list[Label]:
    """Classes that are all named by whole numbers are numbers again, as in the user's data."""
    numbered = all(re.fullmatch("0|-?[1-9][0-9]{0,14}", name) for name in names)
    return [int(name) if numbered else name for name in names]


def answers_of(trainer: Trainer, inputs: Matrix) -> NetworkAnswers:
    outputs, names = trainer.predict(inputs).tolist(), class_names(trainer)
    if not names and trainer.experiment.learning.rule != "winner_take_all":
        return NetworkAnswers(outputs=outputs, classes=None)
    raw = matrix(inputs, "predict", trainer.data.raw.shape[1])
    classes = trainer.respond(trainer.data.preparation.apply(raw))[1].tolist()
    if names:
        # The engine's "no class" is -1.
        labels = [*as_labels(names), None]
        classes = [labels[index] for index in classes]
    return NetworkAnswers(outputs=outputs, classes=classes)
