"""Weights designed by hand are judged by what they do."""

import numpy as np

from neurostep_engine.exercises.questions import run_out
from neurostep_engine.exercises.writing_out import typed_weights
from neurostep_engine.layered.experiment import LayeredExperiment, Learning, Stop
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.refusal import Refusal


def _sides(experiment: LayeredExperiment, values: Floats) -> Floats:
    """+1 or -1 for the nearer of the targets' two values, and 0 half way."""
    targets = np.array(experiment.data.targets)
    sides: Floats = np.sign(values - (targets.min() + targets.max()) / 2)
    return sides


def samples_right(experiment: LayeredExperiment, layers: list[Floats]) -> int:
    """How many samples these weights put in the right class."""
    trainer = Trainer(experiment)
    for index, rows in enumerate(layers):
        trainer.weights(index)[:] = rows
    try:
        outputs = trainer.predict(trainer.data.raw)
    except Refusal:
        return 0
    wanted = _sides(experiment, np.array(experiment.data.targets))
    return int((_sides(experiment, outputs) == wanted).all(axis=1).sum())


def _by_perceptron(experiment: LayeredExperiment) -> Trainer:
    layer = experiment.network.layers[0].model_copy(
        update={"transfer": "sign", "at_zero": "zero", "margin": 0.0, "frozen": []}
    )
    network = experiment.network.model_copy(update={"layers": [layer]})
    targets = _sides(experiment, np.array(experiment.data.targets)).tolist()
    changes = {
        "network": network,
        "data": experiment.data.model_copy(update={"targets": targets}),
        "learning": Learning(rule="perceptron", rate=0.5),
        "stop": Stop(clean_epoch=True),
    }
    return run_out(experiment.model_copy(update=changes))


def one_design(experiment: LayeredExperiment) -> list[Floats] | None:
    """Weights that classify every sample: the experiment's own, or else ones found by training."""
    start = Trainer(experiment)
    trained = _by_perceptron(experiment) if start.depth == 1 else run_out(experiment)
    found = [trained.weights(layer).round(3) + 0.0 for layer in range(start.depth)]
    options = (typed_weights(start), found)
    return next((o for o in options if samples_right(experiment, o) == len(start.data.raw)), None)
