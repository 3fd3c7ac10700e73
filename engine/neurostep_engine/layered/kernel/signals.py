"""Every neuron's learning signal: by the rule's own function, by slopes, or by competition."""

from collections.abc import Callable
from functools import reduce
from typing import cast

from neurostep_engine.layered.kernel.competition import closeness, find_winner, shrunk
from neurostep_engine.layered.kernel.layout import (
    BACKPROP,
    DELTA,
    LANES,
    RULE_CODES,
    WINNER_TAKE_ALL,
    Net,
    Plan,
    Progress,
)
from neurostep_engine.layered.rules import RULES
from neurostep_engine.numerics.compiler import ONE, ZERO, Floats, Index, helper
from neurostep_engine.numerics.lanes import NARROW, load, load_apart, store
from neurostep_engine.numerics.ties import add

_SignalByRule = Callable[[int, float, float, float], float]


@helper
def _no_signal(rule: int, d: float, net: float, o: float) -> float:
    return 0.0


def _with_case(others: _SignalByRule, name: str) -> _SignalByRule:
    """Compiled code cannot look a function up, so each rule adds one `if` to a chain."""
    code, signal = RULE_CODES[name], RULES[name].signal
    if signal is None:
        return others
    own = helper(signal)

    @helper
    def chained(rule: int, d: float, net: float, o: float) -> float:
        return own(d, net, o) if rule == code else others(rule, d, net, o)

    return chained


_signal = reduce(_with_case, RULES, cast(_SignalByRule, _no_signal))


@helper
def _compete(plan: Plan, net: Net, progress: Progress, step: int) -> None:
    layer = net.layers[0]
    winner, _ = find_winner(plan.by_distance, layer, net.weights, net.outputs, ZERO, ONE)
    progress.winner = winner
    progress.radius = shrunk(plan, step, plan.radius, plan.final_radius)
    progress.rate_used *= shrunk(plan, step, 1.0, plan.final_rate_factor)
    for j in range(layer.size):
        net.signals[layer.first + j] = closeness(plan.columns, progress.radius, j, progress.winner)


@helper
def _output_deltas(plan: Plan, net: Net, targets: Floats, sample: Index) -> None:
    """δ = (d - o) f′(net). With cross-entropy, f′ cancels."""
    layer, j = net.layers[net.layers.size - 1], ZERO
    slopes = net.gains if plan.cross_entropy else net.slopes
    while j < layer.stride:
        at = layer.first + j
        miss = load(targets, sample * layer.size + j, NARROW) - load(net.outputs, at, NARROW)
        store(net.signals, at, (plan.loss_factor * miss) * load(slopes, at, NARROW))
        j += LANES


@helper
def _hidden_deltas(net: Net) -> None:
    """δⱼ = (Σₖ δₖ wⱼₖ) f′(netⱼ), from the top down."""
    for depth in range(net.layers.size - 1, 0, -1):
        above, j = net.layers[depth], ZERO
        while j < above.fan_in:
            row, at = above.base + j * above.stride, above.source + j
            blame = net.signals[above.first] * load_apart(net.weights, row, above.stride)
            for k in range(ONE, above.size):
                weights = load_apart(net.weights, row + k, above.stride)
                blame = blame + net.signals[above.first + k] * weights
            store(net.signals, at, blame * load(net.slopes, at, NARROW))
            j += LANES


@helper
def backward(
    plan: Plan, net: Net, progress: Progress, targets: Floats, sample: Index, step: int
) -> None:
    """Fill in every neuron's signal, from the weights before the update."""
    if plan.rule == BACKPROP or plan.rule == DELTA:
        _output_deltas(plan, net, targets, sample)
        _hidden_deltas(net)
    elif plan.rule == WINNER_TAKE_ALL:
        _compete(plan, net, progress, step)
    else:
        layer = net.layers[net.layers.size - 1]
        for j in range(layer.size):
            at = layer.first + j
            d, net_input = targets[sample, j], net.nets[at]
            if add(d, -net_input) == 0.0:  # equal on paper
                net_input = d
            r = _signal(plan.rule, d, net_input, net.outputs[at])
            net.signals[at] = plan.signal_factor * r
