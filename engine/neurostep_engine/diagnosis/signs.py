"""Measurements of a network and its data that point to a cause."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.layered.units import OUTPUT_RANGE
from neurostep_engine.numerics.compiler import Floats

# Outputs within this share of the range from either end have under 4% of the steepest slope.
_FLAT_END = 0.01
_MOST_POINTS = 1000


class Units(NamedTuple):
    layer: int
    neurons: list[int]


def output_range(transfer: str) -> tuple[float, float]:
    return OUTPUT_RANGE.get(transfer, (0.0 if transfer == "relu" else -np.inf, np.inf))


def nearest_outputs(trainer: Trainer) -> Floats:
    """The closest that the output units can come to each target."""
    layer, targets = trainer.experiment.network.layers[-1], trainer.samples.targets
    low, high = output_range(layer.transfer)
    if layer.transfer not in ("step", "sign"):
        return targets.clip(low, high)
    levels = np.array([low, high, 0.0 if layer.at_zero == "zero" and layer.margin else high])
    return np.asarray(levels[np.abs(targets[..., None] - levels).argmin(axis=-1)])


class Clash(NamedTuple):
    pair: list[int]
    """Two rows of the data with the same input and different targets."""
    outvoted: list[int]
    """The rows whose target is not their input's commonest."""
    squares: float
    """The squared error that no network can avoid."""


def clash(trainer: Trainer) -> Clash | None:
    inputs, targets, rows = trainer.samples.inputs, trainer.samples.targets, trainer.data.train
    groups: dict[bytes, list[int]] = {}
    for index, point in enumerate(inputs + 0.0):
        groups.setdefault(point.tobytes(), []).append(index)
    pair: list[int] = []
    outvoted: list[int] = []
    squares = 0.0
    for group in (np.array(group) for group in groups.values() if len(group) > 1):
        _, first, votes = np.unique(targets[group], axis=0, return_index=True, return_counts=True)
        winner = group[first[votes == votes.max()].min()]
        losers = group[(targets[group] != targets[winner]).any(axis=1)]
        if losers.size:
            pair = pair or sorted(rows[[winner, losers[0]]].tolist())
            outvoted += rows[losers].tolist()
            squares += float(np.square(targets[group] - targets[group].mean(axis=0)).sum())
    return Clash(pair, sorted(outvoted), squares) if pair else None


def identical_units(trainer: Trainer) -> Units | None:
    """Hidden neurons with the same weights in and out, which so get the same changes for ever."""
    for layer in range(trainer.depth - 1):
        incoming = trainer.weights(layer)
        links = np.hstack([incoming, trainer.weights(layer + 1).T[: len(incoming)]])
        _, kinds, counts = np.unique(links, axis=0, return_inverse=True, return_counts=True)
        if counts.max() > 1:
            return Units(layer, np.flatnonzero(kinds == counts.argmax()).tolist())
    return None


def _outputs(trainer: Trainer) -> tuple[list[Floats], Floats]:
    """Each layer's outputs (neuron by point), and the targets likewise, on a spread of samples."""
    stride = (trainer.probe_period // _MOST_POINTS) | 1
    responses, _ = trainer.respond(trainer.samples.inputs[::stride].copy(), every_unit=True)
    layers = [responses[trainer.memory.neurons(layer)] for layer in range(trainer.depth)]
    return layers, trainer.samples.targets[::stride].T


def _half_or_more(layer: int, flagged: NDArray[np.bool_]) -> Units | None:
    return Units(layer, np.flatnonzero(flagged).tolist()) if flagged.mean() >= 0.5 else None


def dead_units(trainer: Trainer) -> Units | None:
    """ReLUs that no sample switches on."""
    for layer, outputs in enumerate(_outputs(trainer)[0]):
        is_relu = trainer.experiment.network.layers[layer].transfer == "relu"
        if is_relu and (dead := _half_or_more(layer, np.count_nonzero(outputs, axis=1) == 0)):
            return dead
    return None


def saturated_units(trainer: Trainer) -> Units | None:
    """Hidden neurons at a flat end for nearly all samples, or outputs at the wrong end."""
    layers, targets = _outputs(trainer)
    for layer, outputs in enumerate(layers):
        low, high = output_range(trainer.experiment.network.layers[layer].transfer)
        if high == np.inf:
            continue
        flat = np.minimum(outputs - low, high - outputs) < _FLAT_END * (high - low)
        if layer < trainer.depth - 1:
            flagged = flat.mean(axis=1) >= 0.75
        else:
            missed = np.abs(outputs - targets) > (high - low) / 4
            mostly_flat = 2 * (flat & missed).sum(axis=1) > missed.sum(axis=1)
            flagged = mostly_flat & (not trainer.plan.cross_entropy)
        if saturated := _half_or_more(layer, flagged):
            return saturated
    return None


def badly_scaled_input(trainer: Trainer) -> int | None:
    """The input that is far larger than 1, or failing that, that hardly varies."""
    inputs = trainer.samples.inputs
    sizes, spans = np.abs(inputs).max(axis=0), np.ptp(inputs, axis=0)
    if sizes.max() > 15:
        return int(sizes.argmax())
    narrow = np.flatnonzero((spans > 0) & (spans < 0.05))
    return int(narrow[0]) if narrow.size else None


def stable_rate(trainer: Trainer) -> float | None:
    """The rate below which a linear neuron's least squares is stable, where a formula gives it.

    An update multiplies the weights' error by I - ηXᵀX, for the batch X. So the bound is 2/λ for
    the largest eigenvalue λ of XᵀX, which is ‖x‖² for one sample.
    """
    plan, layer = trainer.plan, trainer.experiment.network.layers[0]
    learning, inputs = trainer.experiment.learning, trainer.samples.inputs
    batch = min(plan.batch, plan.samples)
    linear = learning.rule == "lms" or (
        learning.rule in ("delta", "backprop") and layer.transfer == "linear" and layer.scale == 1
    )
    extras = plan.adam or plan.l2 or (plan.momentum and batch < plan.samples)
    if trainer.depth > 1 or not linear or extras:
        return None
    if trainer.has_offsets and learning.learn_offsets:
        inputs = np.column_stack([inputs, np.ones(len(inputs))])
    if batch == plan.samples:
        largest = np.linalg.eigvalsh(inputs.T @ inputs)[-1]
    else:
        largest = batch * np.square(inputs).sum(axis=1).max()
    gain = plan.loss_factor * plan.damping * float(largest) / (batch if plan.mean else 1)
    return 2 * (1 + plan.momentum) / gain if gain > 1e-100 else None
