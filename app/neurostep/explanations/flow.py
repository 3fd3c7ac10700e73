"""The numbers on the signal-flow diagram: values forwards, error signals backwards."""

from dataclasses import replace

import numpy as np

from neurostep.explanations.digits import as_text
from neurostep.explanations.facts import Block
from neurostep.explanations.names import INPUTS, Kind, Name
from neurostep.explanations.quantities import Quantity
from neurostep.explanations.shapes import FlowBox, FlowLayer, ShownNumber, SignalFlow
from neurostep.explanations.sheet import Sheet
from neurostep_engine.layered.kernel.layout import Term

_TALLEST = 4


def _box(sheet: Sheet, name: Name, quantity: Quantity) -> FlowBox:
    def shown(cell: tuple[int, int]) -> ShownNumber:
        spot = quantity.spot(*cell) if quantity.spot else ""
        return ShownNumber(text=as_text(quantity.digits(cell, sheet.decimals)), spot=spot)

    rows = [[shown(cell) for cell in line] for line in quantity.cells]
    label = name.letter + (name.subscript and f"_{name.subscript}")
    return FlowBox(name=label, mark=name.mark, rows=rows)


def _neurons(sheet: Sheet, layer: int, most: int = _TALLEST) -> list[int]:
    size = sheet.facts.sizes[layer]
    return list(range(size)) if size <= most else [sheet.scope.followed(layer)]


def _units(sheet: Sheet, kind: Kind, layer: int) -> FlowBox:
    facts, neurons = sheet.facts, _neurons(sheet, layer)
    name, whole = facts.names.unit(kind, layer, neurons), len(neurons) == facts.sizes[layer]
    augmented = facts.names.layout.offset_place != "apart"
    if kind == "output" and layer < facts.top and whole and augmented:
        neurons = facts.sources(layer + 1)
        name = facts.names.unit(kind, layer, neurons)
    return _box(sheet, name, facts.unit(kind, layer, neurons))


def _layer(sheet: Sheet, layer: int) -> FlowLayer:
    facts, names, neurons = sheet.facts, sheet.facts.names, _neurons(sheet, layer)
    output, is_top = facts.unit("output", layer, neurons), layer == facts.top
    if is_top:
        miss = facts.unit("target", layer, neurons).store - output.store[:-1]
        target, answer = (names.unit(kind, layer, neurons).letter for kind in ("target", "output"))
        arriving = Name(f"{target} − {answer}")
        doubles = 2 if facts.learning.loss == "sse" else 1
        if factor := {2: "2", -1: "−", -2: "−2"}.get(doubles * names.sign):
            miss, arriving = doubles * names.sign * miss, Name(f"{factor}({arriving.letter})")
    else:
        above = facts.unit("signal", layer + 1, [0]).store
        miss = facts.term(Term.WEIGHTS_BEFORE, layer + 1).T @ above
        arriving = Name(f"Σ {names.symbols.delta} w")
    sources = _neurons(sheet, layer - 1, _TALLEST - 1)
    sources = [i for i in facts.sources(layer) if i in sources or i == facts.sizes[layer - 1]]
    block = Block(layer, _neurons(sheet, layer, _TALLEST - 1), sources)
    weights = names.link(*block)
    if facts.trainer.has_offsets and names.layout.offset_place == "apart":
        offset = names.link(layer, block.neurons, sources[-1:])
        weights = weights._replace(letter=f"[{weights.letter} {offset.letter}]")
    moved = facts.term(Term.UNEDITED, layer) - facts.term(Term.WEIGHTS_BEFORE, layer)
    cancels = is_top and facts.learning.loss == "cross_entropy"
    return FlowLayer(
        weights=_box(sheet, weights, facts.links(Term.WEIGHTS_BEFORE, block)),
        net=_units(sheet, "net", layer),
        output=_units(sheet, "output", layer),
        blame=_box(sheet, arriving, replace(output, store=np.array(miss))),
        slope=None if cancels else _box(sheet, Name("× f′"), facts.slope(layer, neurons)),
        signal=_units(sheet, "signal", layer),
        change=_box(sheet, weights._replace(letter=f"Δ{weights.letter}"), facts.over(moved, block)),
    )


def signal_flow(sheet: Sheet) -> SignalFlow:
    top = sheet.facts.top
    return SignalFlow(
        input=_units(sheet, "output", INPUTS),
        target=_units(sheet, "target", top),
        layers=[_layer(sheet, layer) for layer in range(top + 1)],
    )
