"""Each textbook's symbols, as plain text, and how it lays out its matrices."""

from typing import Literal

from neurostep_engine.document import Part
from neurostep_engine.layered.experiment import Textbook


class Symbols(Part):
    """The defaults are Han Liqun's."""

    input: str = "x"
    hidden: str = "y"
    output: str = "o"
    target: str = "d"
    net: str = "net"
    rate: str = "η"
    momentum: str = "α"
    threshold: str = "T"
    bias: str = "b"
    error: str = "E"
    delta: str = "δ"
    delta_sign: int = 1
    """-1 where the book works with the sensitivity s = -δ."""


class Layout(Part):
    """The defaults are those of most modern books."""

    neuron_is_column: bool = False
    """If so a weight's subscripts run source then neuron; if not, neuron then source."""
    offset_place: Literal["first", "last", "apart"] = "apart"
    """Where an offset goes in the weight vector, unless offsets have a vector of their own."""
    layer_marks: Literal["letters", "numbers", "bracketed"] = "bracketed"
    """With letters, a network with one hidden layer has the weights v and w."""
    capital_vectors: bool = False
    net_as_subscript: bool = False
    """Fausett's y_in."""


SYMBOLS: dict[Textbook, Symbols] = {
    "han": Symbols(),
    "zurada": Symbols(),
    "hagan": Symbols(
        input="p",
        hidden="a",
        output="a",
        target="t",
        net="n",
        rate="α",
        momentum="γ",
        error="F",
        delta="s",
        delta_sign=-1,
    ),
    "fausett": Symbols(hidden="z", output="y", target="t", rate="α", momentum="μ", threshold="θ"),
    "li_hang": Symbols(hidden="h", output="ŷ", target="y", net="z", error="L"),
    "modern": Symbols(hidden="h", output="ŷ", target="y", net="z", momentum="β", error="L"),
}

LAYOUTS: dict[Textbook, Layout] = {
    "han": Layout(
        neuron_is_column=True, offset_place="first", layer_marks="letters", capital_vectors=True
    ),
    "zurada": Layout(offset_place="last", layer_marks="letters"),
    "hagan": Layout(layer_marks="numbers"),
    "fausett": Layout(
        neuron_is_column=True, offset_place="first", layer_marks="letters", net_as_subscript=True
    ),
    "li_hang": Layout(),
    "modern": Layout(),
}
