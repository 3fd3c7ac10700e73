"""An experiment's samples as arrays: split, prepared and sorted into classes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.features import Preparation, refuse_zero_rows
from neurostep_engine.layered.generators import generate, is_regression
from neurostep_engine.numerics.chance import Draws, Stream
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.refusal import Refusal

MAX_CLASSES = 64


@dataclass(frozen=True)
class Dataset:
    raw: Floats
    inputs: Floats
    """What the network sees."""
    targets: Floats | None
    codes: Floats | None
    """Each class's target row, when the targets are classes."""
    labels: NDArray[np.intp] | None
    train: NDArray[np.intp]
    test: NDArray[np.intp]
    preparation: Preparation


def matrix(rows: Floats | list[list[float]], field: str, width: int | None = None) -> Floats:
    width = len(rows[0]) if width is None else width
    for index, row in enumerate(rows):
        if len(row) != width:
            raise Refusal("row_length", f"{field}[{index}]", given=len(row), expected=width)
    return np.array(rows, dtype=np.float64).reshape(len(rows), width)


def _samples(experiment: LayeredExperiment) -> tuple[Floats, Floats | None]:
    data = experiment.data
    if data.generator and not (data.inputs or data.targets):
        return generate(data.generator, data.seed, experiment.network.layers[-1])
    if data.generator or not data.inputs:
        raise Refusal("inputs_or_generator", "data.inputs")
    if data.targets and len(data.targets) != len(data.inputs):
        raise Refusal(
            "target_count", "data.targets", given=len(data.targets), expected=len(data.inputs)
        )
    targets = matrix(data.targets, "data.targets") if data.targets else None
    return matrix(data.inputs, "data.inputs"), targets


def _classes(targets: Floats) -> tuple[Floats, NDArray[np.intp]] | tuple[None, None]:
    """Targets that take only two values are classes: one for each distinct row."""
    levels = np.unique(targets)
    if len(levels) > 2:
        return None, None
    # Sorted from the last column to the first, so one-hot class k is output k.
    codes, labels = np.unique(targets[:, ::-1], axis=0, return_inverse=True)
    if not 2 <= len(codes) <= MAX_CLASSES:
        return None, None
    return np.ascontiguousarray(codes[:, ::-1]), labels.reshape(-1)


def load_dataset(experiment: LayeredExperiment) -> Dataset:
    data, learning = experiment.data, experiment.learning
    raw, targets = _samples(experiment)
    held_out = min(round(len(raw) * data.test_fraction), len(raw) - 1)
    shuffled = Draws(data.seed, Stream.SPLIT).permutation(len(raw))
    test, train = np.sort(shuffled[:held_out]), np.sort(shuffled[held_out:])
    normalize = learning.rule == "winner_take_all" and bool(learning.normalize)
    preparation = Preparation.fit(data, raw[train], normalize)
    inputs = preparation.apply(raw)
    if normalize:
        refuse_zero_rows(inputs, "data.inputs")
    continuous = data.generator and is_regression(data.generator)
    codes, labels = (None, None) if targets is None or continuous else _classes(targets)
    return Dataset(raw, inputs, targets, codes, labels, train, test, preparation)
