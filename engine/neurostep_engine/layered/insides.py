"""What goes on inside a network for inputs of the caller's choice. Nothing here trains."""

import numpy as np

from neurostep_engine.document import Part
from neurostep_engine.layered.experiment import Data, LayeredExperiment, Learning, Network
from neurostep_engine.layered.kernel.layout import BLOCK
from neurostep_engine.layered.state import Matrix, Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats


class PointResponse(Part):
    input: Vector
    nets: Matrix
    """One row for each layer."""
    outputs: Matrix
    label: int | None
    """The class or winner; null when the outputs match no class."""


def respond_to_point(trainer: Trainer, point: Vector) -> PointResponse:
    trainer.predict([point])  # refuses a point of the wrong width, or one that overflows
    memory = trainer.memory
    outputs, classes = trainer.respond(trainer.data.preparation.apply(np.array([point])), True)
    nets = np.nan_to_num(memory.block.nets[:: int(BLOCK)])
    layers = [memory.neurons(depth) for depth in range(trainer.depth)]
    return PointResponse(
        input=point,
        nets=[nets[neurons].tolist() for neurons in layers],
        outputs=[np.nan_to_num(outputs[neurons, 0]).tolist() for neurons in layers],
        label=int(classes[0]) if classes[0] >= 0 else None,
    )


def last_hidden_outputs(trainer: Trainer, raw: Floats) -> Floats:
    """One row for each row of raw inputs."""
    units = trainer.respond(trainer.data.preparation.apply(raw), every_unit=True)[0]
    return np.nan_to_num(units[trainer.memory.neurons(trainer.depth - 2)].T)


def output_layer_alone(trainer: Trainer) -> Trainer:
    """A network of just the output layer, with the same classes, fed by the last hidden layer."""
    network, codes = trainer.experiment.network, trainer.samples.codes.tolist()
    blank = [0.0] * network.layers[-2].size
    alone = Trainer(
        LayeredExperiment(
            data=Data(inputs=[blank] * max(len(codes), 1), targets=codes or None),
            network=Network(offset=network.offset, layers=network.layers[-1:]),
            learning=Learning(rule="none", rate=1, loss=trainer.experiment.learning.loss),
        )
    )
    alone.weights(0)[:] = trainer.weights(trainer.depth - 1)
    return alone
