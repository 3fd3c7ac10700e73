"""Each descending rule's change is minus the rate times the slope of the error."""

import copy

import numpy as np
import pytest

from experiments import layered
from neurostep_engine import Timeline

SLOPED = [
    "sigmoid",
    "bipolar_sigmoid",
    "tanh",
    "linear",
    "relu",
    "leaky_relu",
    "ramp",
    "bipolar_ramp",
]


def network(transfers, sizes, offset, **learning):
    rng = np.random.default_rng(3)
    layers = [
        {
            "size": size,
            "transfer": transfer,
            "scale": 1.7,
            "weights": rng.uniform(-0.7, 1, (size, fan_in)).tolist(),
            "offsets": None if offset == "none" else rng.uniform(-0.3, 0.3, size).tolist(),
        }
        for transfer, fan_in, size in zip(transfers, sizes, sizes[1:], strict=False)
    ]
    data = {
        "inputs": rng.uniform(-1, 2, (5, sizes[0])).tolist(),
        "targets": rng.dirichlet(np.ones(sizes[-1]), 5).tolist(),
    }
    return layered(*layers, data=data, offset=offset, batch="all", rate=1, **learning)


def error_with(experiment, layer, neuron, source, nudge):
    nudged = copy.deepcopy(experiment)
    layer = nudged["network"]["layers"][layer]
    row, at = (layer["offsets"], neuron) if source is None else (layer["weights"][neuron], source)
    row[at] += nudge
    return Timeline(nudged).state().error


def assert_descends(experiment):
    record = Timeline(experiment).seek(5).record
    for depth, layer in enumerate(record.layers):
        assert np.any(layer.weight_change)
        links = [(j, i, change) for (j, i), change in np.ndenumerate(layer.weight_change)][::2]
        links += [(j, None, change) for j, change in enumerate(layer.offset_change or [])]
        for neuron, source, change in links:
            up, down = (error_with(experiment, depth, neuron, source, h) for h in (1e-6, -1e-6))
            assert change == pytest.approx(-(up - down) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("transfer", SLOPED)
@pytest.mark.parametrize(("offset", "loss"), [("threshold", "half_sse"), ("bias", "sse")])
def test_backprop_through_narrow_and_wide_layers(transfer, offset, loss):
    assert_descends(network([transfer] * 3, [3, 9, 3, 2], offset, loss=loss))


@pytest.mark.parametrize("output", ["softmax", "sigmoid"])
def test_cross_entropy(output):
    assert_descends(network(["tanh", output], [2, 3, 4], "bias", loss="cross_entropy"))


@pytest.mark.parametrize(("rule", "transfer"), [("delta", "bipolar_sigmoid"), ("lms", "sign")])
@pytest.mark.parametrize("loss", ["half_sse", "sse"])
def test_one_layer_rules(rule, transfer, loss):
    assert_descends(network([transfer], [3, 2], "none", rule=rule, loss=loss))
