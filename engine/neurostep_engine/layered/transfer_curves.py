"""Transfer functions as curves. The numbers come from the forward pass that trains."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from neurostep_engine.document import NonNegative, Part, Seed
from neurostep_engine.layered.experiment import Layer, LayeredExperiment, TransferName
from neurostep_engine.layered.state import Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats

CURVE_POINTS, SAMPLED_POINTS, MAX_DRAWS = 481, 25, 1000


class CurveSettings(Part):
    scale: Annotated[float, Field(ge=1e-6, le=1e6)] = 1
    at_zero: Literal["high", "low", "zero"] = "high"
    margin: NonNegative = 0
    reach: Annotated[float, Field(ge=1e-6, le=1e9)] = 6
    """The net inputs run from minus this to plus this."""
    draws: Annotated[int, Field(ge=1, le=MAX_DRAWS)] = 20
    """How often a stochastic unit is tried at each net input."""
    seed: Seed = 0


class Firing(Part):
    nets: Vector
    shares: Vector
    """At each net input, the share of the draws that gave 1."""


class TransferCurve(Part):
    transfer: TransferName
    nets: Vector
    outputs: Vector
    """For a stochastic unit, the chance of 1. For softmax, against one rival whose net is 0."""
    slopes: Vector | None
    """Null for threshold units."""
    firing: Firing | None
    """For a stochastic unit."""


def _spread(reach: float, points: int) -> Floats:
    half = points // 2
    return np.arange(-half, half + 1) * reach / half


def _row_of_neurons(transfer: TransferName, settings: CurveSettings, nets: Floats) -> Trainer:
    """One neuron for each net input: the input is 1, and the weight is the net."""
    layer = Layer(
        size=len(nets),
        # Softmax over the nets (x, 0) is the sigmoid of x.
        transfer="sigmoid" if transfer == "softmax" else transfer,
        weights=nets[:, None].tolist(),
        **settings.model_dump(include={"scale", "at_zero", "margin"}),
    )
    document = {
        "seed": settings.seed,
        "data": {"inputs": [[1]]},
        "network": {"offset": "none", "layers": [layer]},
        "learning": {"rule": "none", "rate": 1},
        "stop": {"steps": MAX_DRAWS},
    }
    return Trainer(LayeredExperiment.model_validate(document))


def _firing(settings: CurveSettings) -> Firing:
    nets, fired = _spread(settings.reach, SAMPLED_POINTS), np.zeros(SAMPLED_POINTS)
    row = _row_of_neurons("stochastic", settings, nets)
    for _ in range(settings.draws):
        row.advance(1)
        fired += row.memory.net.outputs[row.memory.neurons(0)]
    return Firing(nets=nets.tolist(), shares=(fired / settings.draws).tolist())


def transfer_curve(
    transfer: TransferName, settings: CurveSettings, points: int = CURVE_POINTS
) -> TransferCurve:
    """`points` is odd, so that net = 0 is one of them."""
    nets = _spread(settings.reach, points)
    row = _row_of_neurons(transfer, settings, nets)
    row.advance(1)
    record = row.record()
    assert record
    return TransferCurve(
        transfer=transfer,
        nets=nets.tolist(),
        outputs=row.predict([[1.0]])[0].tolist(),
        slopes=record.layers[0].slope,
        firing=_firing(settings) if transfer == "stochastic" else None,
    )
