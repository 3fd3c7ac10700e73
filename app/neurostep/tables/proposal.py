"""A network, a scaling and a rate that learn a table at first press."""

import math
from typing import Any

import numpy as np

from neurostep.tables.table import Numbers, Table
from neurostep_engine.document import LARGEST
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.rules import THRESHOLD_UNITS

Settings = dict[str, Any]
# Below this many rows, all of them train, one at a time.
_FEW_ROWS = 30
_STEPS, _CLUSTERS, _DECAY = 200_000, 3, 0.001


def _may_be_images(inputs: Numbers) -> bool:
    width = int(inputs.shape[1])
    return width >= 16 and math.isqrt(width) ** 2 == width


def _scaling(inputs: Numbers) -> str:
    if np.abs(inputs).max() <= 1 and np.ptp(inputs, axis=0).min() >= 0.5:
        return "none"
    # Standardising would magnify the pixels at an image's edge, which hardly vary.
    return "range" if _may_be_images(inputs) else "standard"


def _hidden(inputs: int, outputs: int) -> Settings:
    size = 32 if inputs > 32 else 16 if max(inputs, outputs) > 8 else 6
    return {"size": size, "transfer": "tanh"}


def _classifier(table: Table, targets: Numbers, batch: int) -> tuple[list[Settings], Settings]:
    size = targets.shape[1]
    transfer = table.transfer or ("softmax" if size > 1 else "sigmoid")
    output = {"size": size, "transfer": transfer}
    if transfer in THRESHOLD_UNITS:
        return [output], {"rule": "perceptron", "rate": 0.1}
    loss = "cross_entropy" if transfer in ("softmax", "sigmoid") else "half_sse"
    learning = {"rule": "backprop", "rate": 0.1, "loss": loss, "batch": batch}
    return [_hidden(table.inputs.shape[1], size), output], learning


def _regressor(table: Table, targets: Numbers, batch: int) -> tuple[list[Settings], Settings]:
    """Targets keep their units: the output's scale and bias bring it to their spread and mean."""
    spread = float(targets.std(axis=0).max()) or 1.0
    scale = min(max(float(f"{1 / max(spread, 1e-6):.0e}"), 1e-6), 1e6)
    means = np.clip(targets.mean(axis=0) * scale, -LARGEST, LARGEST).round(2).tolist()
    output = {"size": len(means), "transfer": "linear", "scale": scale, "offsets": means}
    # Adam's steps do not depend on the size of the error, and so not on the units.
    learning = {"rule": "backprop", "rate": 0.003, "adam": {}, "batch": batch}
    if batch > 1:
        # Measurements are noisy, and a little decay keeps the network from learning the noise.
        learning["l2"] = float(f"{_DECAY / scale**2:.1e}")
    return [_hidden(table.inputs.shape[1], len(means)), output], learning


def proposed_document(table: Table, title: str = "") -> Settings:
    """The experiment, with its samples still as arrays."""
    rows, classes = len(table.inputs), table.classes
    few = rows < _FEW_ROWS
    targets = classes.encode(table.transfer) if classes else table.targets
    if targets is None:
        layers = [{"size": _CLUSTERS, "transfer": "linear"}]
        rule = {"rule": "winner_take_all", "winner": "distance", "normalize": False}
        learning: Settings = {**rule, "rate": 0.05}
    else:
        design = _classifier if classes else _regressor
        layers, learning = design(table, targets, 1 if few else 10)
    one_hot = classes and targets is not None and targets.shape[1] > 1
    target_names = table.target_names if table.header_row else None
    return {
        "title": title[:200],
        "data": {
            "inputs": table.inputs,
            "targets": targets,
            "test_fraction": 0 if few else 0.2,
            "scaling": _scaling(table.inputs),
            "input_names": table.input_names if table.header_row else None,
            "target_names": classes.names if classes and one_hot else target_names or None,
            "class_names": classes.names if classes else None,
        },
        "network": {
            "offset": "none" if targets is None else "bias",
            "layers": layers,
            # Large starting weights would stay in the weight images as speckle.
            "init": "small" if classes and _may_be_images(table.inputs) else "xavier",
        },
        "learning": {**learning, "batch_combine": "mean", "order": "listed" if few else "shuffled"},
        "stop": {"epochs": min(max(_STEPS // rows, 20), 2000 if few else 300)},
    }


def propose(table: Table, title: str = "") -> LayeredExperiment:
    document = proposed_document(table, title)
    data = {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in document["data"].items()}
    return LayeredExperiment.model_validate({**document, "data": data})
