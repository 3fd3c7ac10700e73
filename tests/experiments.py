"""Experiments that many tests share."""

import json
from pathlib import Path

WORKED = json.loads(Path(__file__).with_name("worked_examples.json").read_text())
EXAMPLES = {example["name"]: example["experiment"] for example in WORKED}
XOR = {"inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [[0], [1], [1], [0]]}


def layered(*layers, data=XOR, offset="threshold", stop=None, seed=0, edits=(), **learning):
    """Each layer is (size, transfer) or a whole layer; keywords go to `learning`."""
    layers = [
        layer if isinstance(layer, dict) else {"size": layer[0], "transfer": layer[1]}
        for layer in layers
    ]
    return {
        "seed": seed,
        "data": data,
        "network": {"offset": offset, "layers": layers},
        "learning": {"rule": "backprop", "rate": 0.5, **learning},
        "stop": stop or {},
        "edits": list(edits),
    }


def xor(**settings):
    return layered((2, "sigmoid"), (1, "sigmoid"), **settings)


CLOUD = {"generator": {"name": "moons", "samples": 47, "noise": 0.2}, "test_fraction": 0.2}
LONG = {"steps": 30_000}
# Between them, these use every kind of state that a later step depends on.
VARIED = {
    "online": layered((9, "tanh"), (1, "sigmoid"), data=CLOUD, stop=LONG, order="shuffled"),
    "momentum in batches": layered(
        (3, "relu"), (1, "bipolar_sigmoid"), data=CLOUD, stop=LONG, rate=0.01, batch=5, momentum=0.7
    ),
    "adam": layered(
        (4, "leaky_relu"),
        (2, "softmax"),
        data={**CLOUD, "features": ["x1", "sin(x2)", "x1*x2"], "scaling": "standard"},
        stop=LONG,
        rate=0.01,
        batch=4,
        adam={},
        l1=0.001,
    ),
    "stochastic": layered((1, "stochastic"), rule="perceptron", stop=LONG, weight_limit=2),
    "improvements": xor(stop=LONG, batch="all", adaptive_rate={}, steepness={}),
    "map": layered(
        (6, "linear"),
        data=CLOUD,
        offset="none",
        stop=LONG,
        rule="winner_take_all",
        order="shuffled",
        neighbourhood={"columns": 3, "epochs": 500},
    ),
    "edited": xor(
        stop=LONG,
        edits=[
            {"step": 7, "kind": "rate", "value": 2},
            {"step": 500, "kind": "weight", "neuron": 1, "source": 0, "value": -3},
            {"step": 20_001, "kind": "freeze", "layer": 1},
        ],
    ),
}
