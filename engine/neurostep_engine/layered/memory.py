"""The kernel's arrays, in one buffer so that a snapshot is one copy."""

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.layered.kernel.layout import BLOCK, PROGRESS, Block, Net, Progress, Term
from neurostep_engine.numerics.compiler import Floats


class Memory:
    def __init__(self, layers: NDArray[np.void], constant: float) -> None:
        """`constant` is the input that offsets multiply: -1 for thresholds, +1 for biases."""
        units = int(layers[-1]["first"] + layers[-1]["size"])
        weights = int((layers["rows"] * layers["size"]).sum())
        header = PROGRESS.itemsize // 8
        self.buffer = np.zeros(header + 4 * units + len(Term) * weights)
        self.progress_cell = self.buffer[:header].view(PROGRESS)
        self.progress: Progress = self.progress_cell[0]
        passage = self.buffer[header : header + 4 * units].reshape(4, units)
        self.terms = self.buffer[header + 4 * units :].reshape(len(Term), weights)
        self.net = Net(layers, self.terms[Term.WEIGHTS], *passage)
        self.block = Block(*np.zeros((2, units * int(BLOCK))))
        constants = layers["first"] - 1
        self.net.outputs[constants] = constant
        self.block.outputs.reshape(units, -1)[constants] = constant
        self._places: list[tuple[int, ...]] = layers[["base", "rows", "size", "first"]].tolist()

    def matrix(self, term: Term, layer: int) -> Floats:
        """A view with one row per neuron: its weights, then its offset if there are offsets."""
        base, rows, size, _ = self._places[layer]
        return self.terms[term, base : base + rows * size].reshape(rows, size).T

    def neurons(self, layer: int) -> slice:
        """Where a layer's neurons lie among the units."""
        _, _, size, first = self._places[layer]
        return slice(first, first + size)
