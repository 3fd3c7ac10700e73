"""The forward pass: net inputs, outputs and slopes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from neurostep.explanations.algebra import Expression, Operation, Style, call, exp
from neurostep.explanations.facts import Block
from neurostep.explanations.quantities import matrix_product, scalar
from neurostep.explanations.sheet import Sheet
from neurostep.explanations.transfers import (
    FUNCTIONS,
    scaled_net,
    slope_formula,
    softmax,
    threshold,
    threshold_cases,
)
from neurostep_engine.layered.kernel.layout import Term


def _weighted(sheet: Sheet, block: Block) -> Expression:
    weights = sheet.facts.links(Term.WEIGHTS_BEFORE, block)
    inputs = sheet.facts.unit("output", block.layer - 1, block.sources)
    return matrix_product(weights.transpose() if weights.transposed else weights, inputs)


def work_net(sheet: Sheet, layer: int, neurons: Sequence[int]) -> None:
    facts, names = sheet.facts, sheet.facts.names
    offset = Block(layer, neurons, [facts.sizes[layer - 1]])
    apart = facts.trainer.has_offsets
    if sheet.scope.form == "matrix":
        weights, *offsets = sheet.scope.matrices(layer)
        net, apart = _weighted(sheet, weights), bool(offsets)
    else:
        weight, source = names.link(layer, neurons, "i"), names.unit("output", layer - 1, "i")
        net = sheet.sum_over(
            layer - 1,
            lambda i: _weighted(sheet, Block(layer, neurons, [i])),
            rf"\sum_i {weight.tex}\,{source.tex}",
        )
    if apart:
        term = facts.links(Term.WEIGHTS_BEFORE, offset)
        net = net - term if facts.constant < 0 else net + term
    sheet.solve(facts.unit("net", layer, neurons), net)


def _softmax(sheet: Sheet, layer: int, neurons: Sequence[int]) -> Expression:
    facts = sheet.facts
    net = scaled_net(facts, layer, neurons)
    if len(neurons) > 1:
        return Operation(r"\operatorname{softmax}\left(#0\right)", softmax, (net,))
    power = facts.names.unit("net", layer, "k").tex + (r"/\lambda" if facts.scale(layer) else "")
    return exp(net) / sheet.sum_over(
        layer, lambda k: exp(scaled_net(facts, layer, [k])), rf"\sum_k e^{{{power}}}"
    )


def _work_threshold(sheet: Sheet, layer: int, neurons: Sequence[int]) -> None:
    facts, settings = sheet.facts, sheet.facts.layers[layer]
    net = facts.unit("net", layer, neurons)
    if not sheet.brief and neurons[0] == sheet.scope.neurons(layer)[0]:
        name = threshold(settings, scalar("x")).printed(Style()).tex
        sheet.state(f"{name} = {threshold_cases(settings)}")
    tied = (np.abs(net.store[list(neurons)]) <= settings.margin).any()
    key = "in_margin" if settings.margin else "on_threshold"
    why = sheet.say(key, value=threshold(settings, scalar("")).value(None)) if tied else ""
    sheet.solve(facts.unit("output", layer, neurons), threshold(settings, net), why)


def _work_output(sheet: Sheet, layer: int, neurons: Sequence[int]) -> None:
    facts, transfer = sheet.facts, sheet.facts.layers[layer].transfer
    if transfer in ("step", "sign"):
        return _work_threshold(sheet, layer, neurons)
    output, net = facts.unit("output", layer, neurons), scaled_net(facts, layer, neurons)
    why, record = "", facts.record
    if record and record.steepness != 1:
        why = sheet.say("steepness_on", factor=sheet.number(record.steepness))
    elif transfer == "bipolar_sigmoid" and not sheet.brief:
        why = sheet.say("bipolar_sigmoid")
    if transfer == "softmax":
        formula = _softmax(sheet, layer, neurons)
    elif len(neurons) == 1 or transfer == "linear":
        formula = FUNCTIONS[transfer](net)
    else:
        function = FUNCTIONS[transfer]
        sheet.state(f"f(x) = {function(scalar('x')).printed(Style()).tex}", why)
        formula = call("f", lambda x: function(scalar("", float(x))).value(None), net)
    if transfer == "stochastic":
        chance = replace(output, symbol=f"P({output.symbol} = 1)", store=output.store.copy())
        sheet.derive(chance, formula)
        sheet.give(output, sheet.say("stochastic"))
    else:
        sheet.solve(output, formula, why)
    return None


def work_forward(sheet: Sheet) -> None:
    for layer in range(sheet.facts.top + 1):
        sheet.turn_to("forward", "forward", layer)
        groups = sheet.scope.groups(layer)
        # Softmax needs every net input before any output.
        for work in (work_net, _work_output):
            for neurons in groups:
                work(sheet, layer, neurons)


def work_slopes(sheet: Sheet) -> None:
    facts = sheet.facts
    for layer in range(facts.top + 1):
        sheet.turn_to("slopes", "error", layer)
        if layer == facts.top and facts.learning.loss == "cross_entropy":
            sheet.state("", sheet.say("slope_cancels"))
            continue
        for neurons in sheet.scope.groups(layer):
            slope = facts.slope(layer, neurons)
            flat = not slope.store[list(neurons)].all()
            why = sheet.say("flat") if flat else ""
            sheet.solve(slope, slope_formula(facts, layer, neurons), why)
