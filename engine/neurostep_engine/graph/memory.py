"""A Hopfield memory's pictures as numbers, and the weights that store them."""

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.graph.parts import PatternMemory
from neurostep_engine.refusal import Refusal

Integers = NDArray[np.int64]


def _pixels(picture: list[str], like: list[str], field: str) -> list[int]:
    rows, columns = len(like), max(len(like[0]), 1)
    if len(picture) != rows or any(len(row) != columns for row in picture):
        raise Refusal("picture_size", field, rows=rows, columns=columns)
    if set("".join(picture)) - set("#."):
        raise Refusal("picture_marks", field)
    return [1 if mark == "#" else -1 for row in picture for mark in row]


def read_pictures(memory: PatternMemory) -> tuple[Integers, Integers]:
    """The patterns, one to a row, and the cue, as ±1."""
    first = memory.patterns[0]
    patterns = [_pixels(p, first, f"memory.patterns[{i}]") for i, p in enumerate(memory.patterns)]
    return np.array(patterns), np.array(_pixels(memory.cue, first, "memory.cue"))


def hebb_weights(patterns: Integers) -> Integers:
    weights = patterns.T @ patterns
    np.fill_diagonal(weights, 0)
    return weights
