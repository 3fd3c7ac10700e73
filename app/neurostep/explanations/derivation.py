"""The delta rule, LMS and backpropagation by the chain rule, beside one weight's numbers."""

from dataclasses import replace

from neurostep.explanations.algebra import Constant, Expression
from neurostep.explanations.facts import Block
from neurostep.explanations.quantities import Quantity
from neurostep.explanations.sheet import Sheet
from neurostep.explanations.signals import blame, compared, signal_formula, work_loss
from neurostep.explanations.transfers import doubled, slope_formula
from neurostep_engine.layered.kernel.layout import Term


def _partial(top: str, bottom: str) -> str:
    return rf"\frac{{\partial {top}}}{{\partial {bottom}}}"


def _derivative(top: str, bottom: Quantity) -> Quantity:
    return replace(bottom, symbol=_partial(top, bottom.symbol), store=bottom.store.copy())


def _derive_signal(sheet: Sheet, layer: int) -> None:
    facts, neuron, error = (
        sheet.facts,
        [sheet.scope.followed(layer)],
        sheet.facts.names.symbols.error,
    )
    net, output = facts.unit("net", layer, neuron), facts.unit("output", layer, neuron)
    is_top, sign = layer == facts.top, facts.names.sign
    sheet.turn_to("derivation", "error" if is_top else "backward", layer)
    by_net = _derivative(error, net)
    if facts.rule.compared == "net" or (is_top and facts.learning.loss == "cross_entropy"):
        target, answer = compared(sheet, neuron)
        miss, scale = doubled(facts, target - answer), facts.scale(layer)
        key = "lms" if facts.rule.compared == "net" else "cross_entropy"
        gradient = -(miss / scale if scale and key != "lms" else miss)
        sheet.derive(by_net, gradient, sheet.say(f"derive.{key}"))
    else:
        if is_top:
            target, answer = compared(sheet, neuron)
            gradient = -doubled(facts, target - answer)
        else:
            gradient = -blame(sheet, layer, neuron) if sign > 0 else blame(sheet, layer, neuron)
        why = sheet.say("derive.by_output" if is_top else "derive.by_hidden")
        by_output = sheet.derive(_derivative(error, output), gradient, why)
        slope = facts.slope(layer, neuron).named(_partial(output.symbol, net.symbol))
        sheet.solve(slope, slope_formula(facts, layer, neuron), sheet.say("derive.slope"))
        why = sheet.say("derive.by_net")
        sheet.derive(by_net, by_output * slope, why)
    why = sheet.say("derive.signal" if sign > 0 else "derive.sensitivity")
    signal = facts.unit("signal", layer, neuron)
    defined = signal.named(f"{signal.symbol} = {'-' if sign > 0 else ''}{by_net.symbol}")
    sheet.solve(defined, signal_formula(sheet, layer, neuron), why)


def work_derivation(sheet: Sheet) -> None:
    facts, scope, error = sheet.facts, sheet.scope, sheet.facts.names.symbols.error
    layer, neuron = scope.layer, [scope.neuron]
    block = Block(layer, neuron, [scope.source])
    weight, net = facts.links(Term.WEIGHTS_BEFORE, block), facts.unit("net", layer, neuron)
    by_weight, net_by_weight = _derivative(error, weight), _derivative(net.symbol, weight)
    sheet.turn_to("derivation", "error", facts.top)
    work_loss(sheet, sheet.say("derive.loss"))
    descent = rf"\Delta {weight.symbol} = -{facts.rate.symbol}\,{by_weight.symbol}"
    sheet.state(descent, sheet.say("derive.descent"))
    chain = rf"{by_weight.symbol} = {_partial(error, net.symbol)}\,{net_by_weight.symbol}"
    sheet.state(chain, sheet.say("derive.chain"))
    for above in range(facts.top, layer - 1, -1):
        _derive_signal(sheet, above)
    sheet.turn_to("derivation", "update", layer)
    source: Expression = Constant(facts.constant)
    if not facts.is_offset(block):
        source = facts.unit("output", layer - 1, block.sources)
    sheet.derive(net_by_weight, source, sheet.say("derive.by_weight"))
    pull = facts.unit("signal", layer, neuron) * source
    sheet.derive(by_weight, -pull if facts.names.sign > 0 else pull, sheet.say("derive.together"))
    change = replace(weight, symbol=rf"\Delta {weight.symbol}", store=weight.store.copy())
    rule = facts.rate * (pull if facts.names.sign > 0 else -pull)
    sheet.derive(change, rule, sheet.say("derive.rule"))
