"""A graph as arrays, and what can be worked out from its outputs. It holds no run."""

import math
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.graph.experiment import GraphExperiment
from neurostep_engine.graph.memory import Integers, hebb_weights, read_pictures
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.numerics.ties import TOLERANCE
from neurostep_engine.refusal import Refusal

Outputs = NDArray[np.int8]


def _check_sense(experiment: GraphExperiment) -> None:
    nodes, seen = experiment.nodes, set()
    if bool(nodes or experiment.links) == bool(experiment.memory):
        raise Refusal("nodes_or_memory", "nodes")
    if experiment.memory and experiment.transfer != "sign":
        raise Refusal("memory_needs_sign", "transfer")
    for index, link in enumerate(experiment.links):
        field, ends = f"links[{index}]", (link.source, link.target)
        if max(ends) >= len(nodes):
            raise Refusal("no_such_node", field, given=max(ends), count=len(nodes))
        if nodes[link.target].signal:
            raise Refusal("link_into_input", f"{field}.target")
        if ends in seen:
            raise Refusal("repeated_link", field)
        seen.add(ends)


class Wiring:
    """A window is the last `depth` steps' outputs, oldest first, a byte for each node."""

    patterns: Integers

    def __init__(self, experiment: GraphExperiment) -> None:
        _check_sense(experiment)
        nodes, links = experiment.nodes, experiment.links
        self.low = -1 if experiment.transfer == "sign" else 0
        self.signals = {i: node.signal for i, node in enumerate(nodes) if node.signal}
        if experiment.memory:
            self.patterns, start = read_pictures(experiment.memory)
            matrix = hebb_weights(self.patterns)
            self.targets, self.sources = np.nonzero(matrix)
            self.weights = matrix[self.targets, self.sources].astype(float)
            self.delays, self.thresholds = np.ones_like(self.sources), np.zeros(start.size)
        else:
            start = np.array([(node.signal or [node.start])[0] for node in nodes])
            self.patterns = np.zeros((0, start.size), dtype=np.int64)
            whole = np.array([(k.source, k.target, k.delay) for k in links], dtype=np.intp)
            self.sources, self.targets, self.delays = whole.reshape(-1, 3).T
            self.weights = np.array([link.weight for link in links], dtype=float)
            self.thresholds = np.array([node.threshold for node in nodes], dtype=float)
        self.size, self.depth = start.size, int(self.delays.max(initial=1))
        self.start = self.outputs_for(start > 0)
        self.neurons = np.setdiff1d(np.arange(self.size), list(self.signals))
        self.inputs_end = max((_last_change(signal) for signal in self.signals.values()), default=0)
        """The step from which no input changes."""
        self._places = (self.depth - self.delays) * self.size + self.sources
        self._inner = np.isin(self.sources, self.neurons)
        self.has_energy = self._is_symmetric()

    def outputs_for(self, firing: NDArray[np.bool_]) -> Outputs:
        return np.where(firing, 1, self.low).astype(np.int8)

    def set_inputs(self, outputs: Outputs, step: int) -> None:
        for node, signal in self.signals.items():
            outputs[node] = signal[min(step, len(signal) - 1)] or self.low

    def arriving(self, window: bytes) -> Outputs:
        """What each link delivers at the step after the window: x_i(t − τ_ij)."""
        arrived: Outputs = np.frombuffer(window, np.int8)[self._places]
        return arrived

    def weights_into(self, node: int) -> Floats:
        weights, into = np.zeros(self.size), self.targets == node
        weights[self.sources[into]] = self.weights[into]
        return weights

    def _by_target(self, terms: Floats) -> Floats:
        # bincount adds in the order given, whatever the CPU.
        return np.bincount(self.targets, terms, self.size).astype(float)

    def nets(self, window: bytes) -> Floats:
        """Σ w_ij x_i(t − τ_ij) − T_j, exactly 0 where the terms cancel on paper."""
        terms = self.weights * self.arriving(window)
        nets = self._by_target(terms) - self.thresholds
        mass = self._by_target(np.abs(terms)) + np.abs(self.thresholds)
        return np.where(np.abs(nets) <= TOLERANCE * mass, 0.0, nets)

    def is_fixed(self, window: bytes) -> bool:
        """Whether no neuron would change, in any order, while the inputs hold."""
        latest = window[-self.size :]
        if window != latest * self.depth:
            return False
        differs = self.outputs_for(self.nets(window) >= 0) != np.frombuffer(latest, np.int8)
        return not differs[self.neurons].any()

    def _is_symmetric(self) -> bool:
        matrix, inner = np.zeros((self.size, self.size)), self._inner
        matrix[self.sources[inner], self.targets[inner]] = self.weights[inner]
        mirrored = (matrix == matrix.T).all() and not matrix.diagonal().any()
        return bool(mirrored and matrix.any() and self.depth == 1)

    def energy(self, outputs: Outputs) -> float | None:
        """E = −½ Σ w_ij o_i o_j + Σ T_j o_j, in which a link from an input counts in full."""
        if not self.has_energy:
            return None
        pulls = self.weights * outputs[self.sources] * np.where(self._inner, 0.5, 1.0)
        terms = ((self.thresholds - self._by_target(pulls)) * outputs)[self.neurons]
        energy = math.fsum(terms)
        return 0.0 if abs(energy) <= TOLERANCE * math.fsum(np.abs(terms)) else energy

    def loop(self) -> list[int]:
        """The nodes along one closed path, back to the first; empty in a feedforward graph."""
        sorter = TopologicalSorter[int]()
        for node in range(self.size):
            sorter.add(node, *self.sources[(self.targets == node) & (self.weights != 0)].tolist())
        try:
            sorter.prepare()
        except CycleError as error:
            return list(error.args[1])
        return []


def _last_change(signal: Sequence[int]) -> int:
    return max((at for at in range(1, len(signal)) if signal[at] != signal[at - 1]), default=0)
