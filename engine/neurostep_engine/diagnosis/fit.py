"""How well a network fits its training samples, judged against the noise in them."""

import math
from typing import NamedTuple

import numpy as np

from neurostep_engine.layered.rules import RULES
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats

# With fewer samples than these, noise cannot be told from structure.
FEWEST_NOISY_CLASSES, FEWEST_NOISY_VALUES = 12, 6
_MOST_QUERIES, _MOST_NEIGHBOURS = 400, 2000
_SLACK, _NOISE_FACTOR = 0.05, 1.3
# Least squares leaves a third of AND's variance; XOR's local minima leave half or more.
_CONFIDENT, _CLOSE = 0.45, 0.1


class Fit(NamedTuple):
    unexplained: float
    """The squared error, as a share of what always answering the mean would leave."""
    wrong: int | None
    """Samples in the wrong class; None without classes."""
    good: bool
    """Nothing to warn of."""
    solved: bool
    """What a remedy must reach."""


def is_perceptron(trainer: Trainer) -> bool:
    return RULES[trainer.experiment.learning.rule].units == "threshold"


def variation(targets: Floats) -> float:
    """The squared error of always answering the mean, or for equal targets, of missing by ½."""
    spread = float(np.square(targets - targets.mean(axis=0)).sum())
    return spread if spread > 1e-20 else 0.25 * targets.size * max(1, np.abs(targets).max()) ** 2


def noise_of(trainer: Trainer) -> float:
    """How much nearest neighbours disagree: a share of samples, or of the targets' variance."""
    data, rows = trainer.data, trainer.data.train
    if len(rows) < (FEWEST_NOISY_VALUES if data.labels is None else FEWEST_NOISY_CLASSES):
        return 0.0
    kept = np.linspace(0, len(rows) - 1, min(len(rows), _MOST_NEIGHBOURS)).astype(int)
    points, targets = data.raw[rows[kept]], trainer.samples.targets[kept]
    points = (points - points.mean(axis=0)) / np.maximum(points.std(axis=0), 1e-100)
    asked = np.linspace(0, len(kept) - 1, min(len(kept), _MOST_QUERIES)).astype(int)
    distances = np.square(points).sum(axis=1) - 2 * points[asked] @ points.T
    distances[np.arange(len(asked)), asked] = np.inf
    gaps = np.square(targets[asked] - targets[distances.argmin(axis=1)]).sum(axis=1)
    share = float(gaps.mean()) / 2 / (variation(targets) / len(kept))
    # Neighbours that disagree more than strangers do, as in parity, are a pattern.
    if share > _NOISE_FACTOR:
        return 0.0
    return share if data.labels is None else float((gaps > 0).mean())


def fit_of(trainer: Trainer, noise: float) -> Fit:
    data, targets = trainer.data, trainer.samples.targets
    outputs, answers = trainer.respond(trainer.samples.inputs)
    if trainer.plan.compares_net and data.labels is None:
        squares = 2 * (trainer.error() or 0.0) / trainer.plan.loss_factor
    else:
        with np.errstate(over="ignore"):
            squares = float(np.square(targets - outputs.T).sum())
    unexplained, count = squares / variation(targets), len(targets)
    allowed = _NOISE_FACTOR * noise + math.sqrt(noise / count)
    if data.labels is None:
        good = unexplained <= min(allowed + _SLACK, 0.95)
        return Fit(unexplained, None, good, good)
    labels = data.labels[data.train]
    wrong = int((answers != labels).sum())
    if is_perceptron(trainer):
        return Fit(unexplained, wrong, wrong == 0, wrong == 0)
    if count >= FEWEST_NOISY_CLASSES and (noise or count * _SLACK >= 2):
        guessing = 1 - np.bincount(labels).max() / count
        good = bool(wrong <= count * min(allowed + _SLACK, 0.8 * guessing))
        return Fit(unexplained, wrong, good, good)
    good = wrong == 0 and (trainer.depth == 1 or unexplained < _CONFIDENT)
    return Fit(unexplained, wrong, good, good and (trainer.depth == 1 or unexplained < _CLOSE))
