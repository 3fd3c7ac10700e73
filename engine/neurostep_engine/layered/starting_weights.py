"""The weights at step 0: typed, or drawn from the seed."""

import math

import numpy as np

from neurostep_engine.layered.experiment import LayeredExperiment, cell_of
from neurostep_engine.layered.features import refuse_zero_rows, unit_length
from neurostep_engine.numerics.chance import Draws, Stream
from neurostep_engine.numerics.compiler import Floats

# Each layer draws from its own stretch of the stream, so resizing one leaves the others alone.
_STRETCH = 2**32
DECIMALS = 3


def _span(init: str, fan_in: int, size: int) -> float:
    spans = {"xavier": math.sqrt(6 / (fan_in + size)), "he": math.sqrt(6 / fan_in)}
    return {**spans, "uniform": 0.5, "small": 0.1, "zero": 0.0}[init]


def starting_weights(experiment: LayeredExperiment, index: int, fan_in: int) -> Floats:
    """One row per neuron: its weights, then its offset if the network has offsets."""
    network, learning, layer = (
        experiment.network,
        experiment.learning,
        experiment.network.layers[index],
    )
    span = _span(network.init, fan_in, layer.size)
    draws = Draws(experiment.seed, Stream.WEIGHTS, index * _STRETCH)
    rows = draws.uniform(-span, span, layer.size, fan_in + 1)
    if network.init in ("xavier", "he"):
        rows[:, -1] /= 4
    if network.offset == "threshold":
        rows[:, -1] *= -1
    rows = np.round(rows, DECIMALS) + 0.0
    if layer.weights:
        rows[:, :-1] = layer.weights
    if layer.offsets:
        rows[:, -1] = layer.offsets
    for link in layer.cut:
        rows[cell_of(link)] = 0.0
    if network.offset == "none":
        rows = rows[:, :-1]
    if learning.rule == "winner_take_all" and learning.normalize:
        refuse_zero_rows(rows, f"network.layers[{index}].weights")
        rows = unit_length(rows)
    return rows
