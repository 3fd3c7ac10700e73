"""Seeded data sets. Stored experiments depend on every number that these give."""

import itertools
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.layered.experiment import Generator, Layer, SetName
from neurostep_engine.layered.units import OUTPUT_RANGE
from neurostep_engine.numerics.chance import Draws, Stream
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.numerics.maths import sines
from neurostep_engine.refusal import Refusal

Labels = NDArray[np.int64]
DECIMALS = 3
# Points lie within about this distance of the origin, where x, x² and sin x are all useful.
REACH = 3.0

_GATES: dict[SetName, Callable[[Labels], NDArray[np.bool_]]] = {
    "and": lambda ones: ones == 2,
    "or": lambda ones: ones > 0,
    "nand": lambda ones: ones < 2,
    "nor": lambda ones: ones == 0,
    "xor": lambda ones: ones == 1,
    "parity": lambda ones: ones % 2 == 1,
}


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * sines(angle + math.pi / 2), radius * sines(angle)])


def _blobs(labels: Labels, draws: Draws) -> Floats:
    classes = int(labels.max()) + 1
    centres = _polar(1.8, math.pi / 4 + math.pi + 2 * math.pi * labels / classes)
    return centres + min(0.45, 1.4 / classes) * draws.normal(len(labels), 2)


def _circle(labels: Labels, draws: Draws) -> Floats:
    depth, angle = draws.uniform(0, 1, 2, len(labels))
    radius = np.where(labels == 1, 1.3 * np.sqrt(depth), 1.9 + 0.8 * depth)
    return _polar(radius, 2 * math.pi * angle)


def _quadrants(labels: Labels, draws: Draws) -> Floats:
    side = np.where(draws.uniform(0, 1, len(labels)) < 0.5, -1.0, 1.0)
    signs = np.column_stack([side, np.where(labels == 1, side, -side)])
    return np.asarray(signs * draws.uniform(0.15, 2.7, len(labels), 2))


def _moons(labels: Labels, draws: Draws) -> Floats:
    arc = _polar(
        1.7 + draws.uniform(-0.2, 0.2, len(labels)), draws.uniform(0, math.pi, len(labels))
    )
    return np.where(labels == 1, 1.0, -1.0)[:, None] * (arc - [0.85, 0.4])


def _spirals(labels: Labels, draws: Draws) -> Floats:
    along = np.sqrt(draws.uniform(0.004, 1, len(labels)))
    return _polar(2.7 * along, 3.5 * math.pi * along + math.pi * labels)


_CLOUDS: dict[SetName, Callable[[Labels, Draws], Floats]] = {
    "blobs": _blobs,
    "circle": _circle,
    "quadrants": _quadrants,
    "moons": _moons,
    "spirals": _spirals,
}
# The number of inputs, and a function of them with values in [-1, 1].
_SURFACES: dict[SetName, tuple[int, Callable[..., Floats]]] = {
    "sine": (1, lambda x: sines(1.5 * x)),
    "parabola": (1, lambda x: 2 * (x * x) / (REACH * REACH) - 1),
    "bump": (1, lambda x: 2 / (1 + 2 * x * x) - 1),
    "plane": (2, lambda x, y: (x + y) / (2 * REACH)),
    "hills": (2, lambda x, y: sines(math.pi / 2 * (x + 1)) * sines(math.pi / REACH * y)),
}


def _target_range(output: Layer) -> tuple[float, float]:
    return OUTPUT_RANGE.get(output.transfer, (0.0 if "relu" in output.transfer else -1.0, 1.0))


def _encode(labels: Labels, classes: int, output: Layer) -> Floats:
    """One output for two classes, or else one for each class."""
    low, high = _target_range(output)
    single = classes == 2 and output.size != 2
    return np.where(labels[:, None] == ([1] if single else np.arange(classes)), high, low)


def generate(generator: Generator, seed: int, output: Layer) -> tuple[Floats, Floats]:
    """Inputs and targets, rounded so that they can be copied to paper."""
    draws, name, count = Draws(seed, Stream.DATA), generator.name, generator.samples
    if name in _GATES:
        bits = generator.bits if name == "parity" else 2
        cases = np.array(list(itertools.product((0, 1), repeat=bits)))
        labels = _GATES[name](cases.sum(axis=1)).astype(np.int64)
        inputs, targets = cases.astype(np.float64), _encode(labels, 2, output)
    elif name in _CLOUDS:
        classes = generator.classes if name == "blobs" else 2
        if count < classes:
            raise Refusal("too_few_samples", "data.generator.samples", least=classes)
        labels = np.arange(count) % classes
        inputs = _CLOUDS[name](labels, draws) + generator.noise * draws.normal(count, 2)
        targets = _encode(labels, classes, output)
    else:
        width, surface = _SURFACES[name]
        inputs = np.round(draws.uniform(-REACH, REACH, count, width), DECIMALS)
        height = surface(*inputs.T) + 0.5 * generator.noise * draws.normal(count)
        low, high = _target_range(output)
        if output.transfer != "linear":
            height = 0.9 * np.clip(height, -1, 1)
        targets = (low + (high - low) * (height + 1) / 2)[:, None]
    # Adding 0.0 turns -0.0 into 0.0.
    return np.round(inputs, DECIMALS) + 0.0, np.round(targets, DECIMALS) + 0.0


def is_regression(generator: Generator) -> bool:
    return generator.name in _SURFACES
