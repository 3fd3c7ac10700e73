"""The kernel's arrays, in one buffer so that a snapshot is one copy."""

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.layered.kernel.layout import BLOCK, PROGRESS, Block, Net, Progress, Term
from neurostep_engine.layered.planning import padded
from neurostep_engine.numerics.compiler import Floats


def _aligned_zeros(count: int) -> Floats:
    """Starting on a cache line, so that no lanes straddle two."""
    room = np.zeros(count + 8)
    start = -room.ctypes.data % 64 // 8
    return room[start : start + count]


class Memory:
    def __init__(self, layers: NDArray[np.void], constant: float) -> None:
        """`constant` is the input that offsets multiply: -1 for thresholds, +1 for biases."""
        units = padded(int(layers[-1]["first"] + layers[-1]["size"]) + 1)
        weights = int((layers["rows"] * layers["stride"]).sum())
        header = padded(PROGRESS.itemsize // 8)
        self.buffer = _aligned_zeros(header + 5 * units + len(Term) * weights)
        self.progress_cell = self.buffer[: PROGRESS.itemsize // 8].view(PROGRESS)
        self.progress: Progress = self.progress_cell[0]
        passage = self.buffer[header : header + 5 * units].reshape(5, units)
        self.terms = self.buffer[header + 5 * units :].reshape(len(Term), weights)
        self.net = Net(layers, self.terms[Term.WEIGHTS], *passage)
        self.block = Block(*_aligned_zeros(2 * units * int(BLOCK)).reshape(2, -1))
        constants = layers["source"] + layers["fan_in"]
        self.net.outputs[constants] = constant
        self.block.outputs.reshape(units, -1)[constants] = constant
        self.step_cell = self.progress_cell["step"]
        self.outcome_cell = self.progress_cell["outcome"]
        """Read on every call, and an array gives up a number sooner than a record does."""
        self._matrices: dict[tuple[Term, int], Floats] = {}
        self._places: list[tuple[int, ...]] = layers[
            ["base", "rows", "stride", "size", "first"]
        ].tolist()

    def matrix(self, term: Term, layer: int) -> Floats:
        """A view with one row per neuron: its weights, then its offset if there are offsets."""
        if (term, layer) not in self._matrices:
            base, rows, stride, size, _ = self._places[layer]
            flat = self.terms[term, base : base + rows * stride]
            self._matrices[term, layer] = flat.reshape(rows, stride).T[:size]
        return self._matrices[term, layer]

    def places(self, layer: int) -> NDArray[np.intp]:
        """Where each cell of `matrix` lies among the weights, which have spare lanes between."""
        base, rows, stride, size, _ = self._places[layer]
        return base + np.add.outer(np.arange(size), stride * np.arange(rows))

    def link_at(self, place: int) -> tuple[int, int, int | None]:
        """The layer, neuron and source (None for the offset) of the weight at a place."""
        depth = max(d for d, (base, *_) in enumerate(self._places) if base <= place)
        base, _, stride, *_ = self._places[depth]
        source, neuron = divmod(place - base, stride)
        return depth, neuron, source if source < self.net.layers[depth]["fan_in"] else None

    def neurons(self, layer: int) -> slice:
        """Where a layer's neurons lie among the units."""
        *_, size, first = self._places[layer]
        return slice(first, first + size)
