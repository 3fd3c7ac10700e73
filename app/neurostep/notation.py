"""Each textbook's symbols, as plain text."""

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
