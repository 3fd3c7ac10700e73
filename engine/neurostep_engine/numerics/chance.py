"""Random numbers as a pure function of (seed, stream, position), by the SplitMix64 mixer.

Stored experiments depend on every bit here, so it must never change.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.numerics.compiler import Floats, Index, entry, helper

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Stream(IntEnum):
    """Each use of chance has its own stream, so that none disturbs another."""

    WEIGHTS = 1
    ORDER = 2
    FIRING = 3
    DATA = 4
    SPLIT = 5
    GRAPH = 6


@helper
def _mix(z: Index) -> Index:
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@helper
def uniform(seed: Index, stream: int, position: Index) -> float:
    """A number in [0, 1)."""
    key = _mix(np.uint64(seed) * _GOLDEN + np.uint64(stream))
    return float(_mix(key + np.uint64(position) * _GOLDEN) >> np.uint64(11)) * 2.0**-53


@helper
def shuffle(order: NDArray[np.uint32], seed: Index, stream: int, position: Index) -> None:
    """Fill `order` with a permutation, by the inside-out Fisher-Yates method."""
    for i in range(order.size):
        j = np.uint64(uniform(seed, stream, position + i) * (i + 1))
        order[i] = order[j]
        order[j] = i


@entry
def _fill(values: Floats, seed: int, stream: int, position: int) -> None:
    for i in range(values.size):
        values[i] = uniform(seed, stream, position + i)


class Draws:
    """Successive arrays from one stream."""

    def __init__(self, seed: int, stream: Stream, position: int = 0) -> None:
        self._seed, self._stream, self._position = seed, int(stream), position

    def uniform(self, low: float, high: float, *shape: int) -> Floats:
        values = np.empty(shape)
        _fill(values.reshape(-1), self._seed, self._stream, self._position)
        self._position += values.size
        return low + (high - low) * values

    def normal(self, *shape: int) -> Floats:
        """The sum of twelve uniforms: close to a standard normal, with no logarithm."""
        return sum((self.uniform(-0.5, 0.5, *shape) for _ in range(12)), np.zeros(shape))

    def permutation(self, count: int) -> NDArray[np.intp]:
        return np.argsort(self.uniform(0, 1, count), kind="stable")
