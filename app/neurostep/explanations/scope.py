"""Which neurons and weights a worked step writes out."""

from collections.abc import Sequence

import numpy as np

from neurostep.explanations.facts import Block, Facts
from neurostep.explanations.names import INPUTS
from neurostep.explanations.shapes import Form, WorkingOptions
from neurostep_engine import Refusal
from neurostep_engine.layered.kernel.layout import Term

# More neurons or inputs than this make a layer large, as do more weights in the network.
WIDEST, MOST_WEIGHTS = 8, 150
_FEW = 3


class Scope:
    def __init__(self, facts: Facts, options: WorkingOptions) -> None:
        self._facts = facts
        self._crowded = facts.trainer.weight_count > MOST_WEIGHTS
        self.is_large = self._crowded or max(facts.sizes.values()) > WIDEST
        too_large = options.form == "matrix" and self.is_large
        self.form: Form = "weights" if too_large else options.form
        self.layer, self.neuron, self.source = self._choose(options)

    def _choose(self, options: WorkingOptions) -> tuple[int, int, int]:
        facts, record = self._facts, self._facts.record
        layer, neuron, source = options.layer or 0, options.neuron, options.source
        if layer > facts.top or neuron >= facts.sizes[layer]:
            raise Refusal("nothing_to_follow", "layer" if layer > facts.top else "neuron")
        fan_in = facts.sizes[layer - 1]
        if source is not None and not -facts.trainer.has_offsets <= source < fan_in:
            raise Refusal("nothing_to_follow", "source")
        if record and options.layer is None:
            neuron = int(np.abs(record.layers[0].signal).argmax())
        if record and source is None:
            sizes = np.abs(record.layers[layer - 1].output if layer else record.input)
            # When every input is 0, only the offset has a change to show.
            source = -1 if facts.trainer.has_offsets and not sizes.any() else int(sizes.argmax())
        return layer, neuron, fan_in if source == -1 else source or 0

    def followed(self, layer: int) -> int:
        """The layer's neuron on the way through the followed weight."""
        if layer == self.layer - 1 and self.source < self._facts.sizes[layer]:
            return self.source
        return self.neuron if layer == self.layer else 0

    def neurons(self, layer: int) -> list[int]:
        size = self._facts.sizes[layer]
        if self.form == "brief" or size > WIDEST or (self._crowded and size > _FEW):
            return [self.followed(layer)]
        return list(range(size))

    def groups(self, layer: int) -> list[Sequence[int]]:
        """The neurons that each equation covers."""
        neurons = self.neurons(layer)
        return [neurons] if self.form == "matrix" else [[neuron] for neuron in neurons]

    def terms(self, layer: int) -> list[int]:
        """The layer's neurons that a sum over it spells out."""
        size = self._facts.sizes[layer]
        return sorted({*range(size if size <= WIDEST else _FEW), self.followed(layer)})

    def sources(self, layer: int) -> list[int]:
        facts = self._facts
        fan_in = facts.sizes[layer - 1]
        if self.form == "brief" and (facts.top > 0 or fan_in > _FEW + 1):
            return [self.source] if layer == self.layer else []
        return [*self.terms(layer - 1), *[fan_in] * facts.trainer.has_offsets]

    def matrices(self, layer: int, apart: bool = False) -> list[Block]:
        """The layer's weights as the textbook writes them: one matrix, or one and the offsets."""
        facts = self._facts
        neurons, fan_in = range(facts.sizes[layer]), facts.sizes[layer - 1]
        if facts.trainer.has_offsets and (apart or facts.names.layout.offset_place == "apart"):
            return [Block(layer, neurons, range(fan_in)), Block(layer, neurons, [fan_in])]
        return [Block(layer, neurons, facts.sources(layer))]

    def blocks(self, layer: int, neurons: Sequence[int]) -> list[Block]:
        """The links that each equation of the update covers. Those in a block learn alike."""
        facts, learning = self._facts, self._facts.learning
        free, inputs = facts.term(Term.FREE, layer), range(facts.sizes[INPUTS])
        if self.form == "matrix" and free.all() and learning.rule == "winner_take_all":
            return [Block(layer, [neuron], inputs) for neuron in neurons]
        if self.form == "matrix" and free.all() and learning.rule == "outstar":
            return [Block(layer, neurons, [source]) for source in inputs]
        if self.form == "matrix" and learning.rule not in ("winner_take_all", "outstar"):
            whole = self.matrices(layer, bool(learning.l1 or learning.l2) or not free.all())
            if all(np.ptp(free[:, block.sources]) == 0 for block in whole):
                return whole
        return [Block(layer, [j], [i]) for j in neurons for i in self.sources(layer)]
