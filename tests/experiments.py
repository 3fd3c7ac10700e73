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
