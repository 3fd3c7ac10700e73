"""What the experiment's textbook calls each number, in TeX."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from neurostep.notation import LAYOUTS, SYMBOLS
from neurostep_engine.layered.experiment import LayeredExperiment

INPUTS = -1
Kind = Literal["output", "net", "signal", "target"]
_TEX = {
    "η": r"\eta",
    "α": r"\alpha",
    "β": r"\beta",
    "γ": r"\gamma",
    "δ": r"\delta",
    "θ": r"\theta",
    "μ": r"\mu",
    "ŷ": r"\hat{y}",
    "net": r"\mathrm{net}",
}
_BOLD = {"δ": r"\boldsymbol{\delta}", "θ": r"{\boldsymbol{\theta}}", "ŷ": r"\hat{\mathbf{y}}"}


def tex_of(letter: str) -> str:
    return _TEX.get(letter, letter)


class Name(NamedTuple):
    letter: str
    mark: str = ""
    """Above the line: which layer."""
    subscript: str = ""
    bold: bool = False

    @property
    def tex(self) -> str:
        letter, _, suffix = self.letter.partition("_")
        base = _BOLD.get(letter, rf"{{\mathbf{{{letter}}}}}") if self.bold else tex_of(letter)
        below = ",".join(filter(None, (suffix and rf"\mathrm{{{suffix}}}", self.subscript)))
        above = self.mark and f"^{{{tex_of(self.mark)}}}"
        return base + above + (below and f"_{{{below}}}")

    @property
    def text(self) -> str:
        return (
            self.letter
            + (self.mark and f"^{self.mark}")
            + (self.subscript and f"_{self.subscript}")
        )


class Names:
    def __init__(self, experiment: LayeredExperiment, inputs: int) -> None:
        self.symbols, self.layout = SYMBOLS[experiment.textbook], LAYOUTS[experiment.textbook]
        layers, rule = experiment.network.layers, experiment.learning.rule
        self.sizes = {INPUTS: inputs, **{index: layer.size for index, layer in enumerate(layers)}}
        self.top = len(layers) - 1
        self._lettered = self.top == 1 and self.layout.layer_marks == "letters"
        signals = {"backprop": self.symbols.delta, "delta": "δ", "winner_take_all": "h"}
        self._signal = signals.get(rule, "r")
        self.sign = self.symbols.delta_sign if rule == "backprop" else 1
        is_threshold = experiment.network.offset == "threshold"
        self._offset = self.symbols.threshold if is_threshold else self.symbols.bias
        self.time = "k" if self.symbols.target == "t" else "t"

    def _activity(self, layer: int) -> str:
        symbols = self.symbols
        return {INPUTS: symbols.input, self.top: symbols.output}.get(layer, symbols.hidden)

    def mark(self, layer: int) -> str:
        if self.top == 0 or layer == INPUTS:
            return ""
        if self._lettered:
            return self._activity(layer)
        return str(layer + 1) if self.layout.layer_marks == "numbers" else f"({layer + 1})"

    def _vector(self, letter: str, mark: str, index: str = "") -> Name:
        if self.layout.capital_vectors and letter in "xyodwv":
            return Name(letter.upper(), mark, index)
        return Name(letter, mark, index, bold=True)

    def _index(self, layer: int, neuron: int | str) -> str:
        if isinstance(neuron, str):
            return neuron
        return str(neuron + 1) if self.sizes[layer] > 1 else ""

    def unit(self, kind: Kind, layer: int, neurons: Sequence[int | str]) -> Name:
        """One neuron's number, or the vector of several. A neuron may be a letter, as in a Σ."""
        symbols, mark = self.symbols, self.mark(layer)
        letter = {"net": symbols.net, "signal": self._signal, "target": symbols.target}.get(kind)
        if kind == "output" or (kind == "net" and self.layout.net_as_subscript):
            letter = self._activity(layer) + ("_in" if kind == "net" else "")
            if self._lettered or (layer == self.top and symbols.output != symbols.hidden):
                mark = ""
        assert letter
        if kind == "target":
            mark = ""
        if len(neurons) > 1:
            return self._vector(letter, mark)
        return Name(letter, mark, self._index(layer, neurons[0]))

    def link(self, layer: int, neurons: Sequence[int | str], sources: Sequence[int | str]) -> Name:
        """One weight, or a block of them. The source after the last is the offset."""
        one = self._index(layer, neurons[0]) if len(neurons) == 1 else ""
        if list(sources) == [self.sizes[layer - 1]]:
            return Name(self._offset, self.mark(layer), one, bold=len(neurons) > 1)
        letter = "v" if self._lettered and layer == 0 else "w"
        mark = "" if self._lettered else self.mark(layer)
        source = sources[0] if isinstance(sources[0], str) else str(sources[0] + 1)
        if len(sources) > 1 and len(neurons) == 1:
            return self._vector(letter, mark, one)
        if len(neurons) > 1:
            column = source if len(sources) == 1 < self.sizes[layer - 1] else ""
            return Name(letter.upper(), mark, column, bold=not self.layout.capital_vectors)
        pair = [i for i in ((source, one) if self.layout.neuron_is_column else (one, source)) if i]
        parted = self.layout.layer_marks == "numbers" or any(len(i) > 1 for i in pair)
        return Name(letter, mark, ("," if parted else "").join(pair))
