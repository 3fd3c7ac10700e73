"""Each transfer function and its slope, as written on paper."""

from collections.abc import Callable, Sequence
from decimal import Decimal

import numpy as np

from neurostep.explanations.algebra import (
    HALF,
    ONE,
    TWO,
    ZERO,
    Constant,
    Expression,
    Operation,
    Value,
    call,
    clip,
    exp,
)
from neurostep.explanations.digits import as_tex, in_full
from neurostep.explanations.facts import Facts
from neurostep_engine.layered.experiment import Layer
from neurostep_engine.layered.kernel.transfers import LEAK


def _tanh(x: Decimal) -> Decimal:
    return Decimal(float(np.tanh(float(x))))


def _sigmoid(x: Expression) -> Expression:
    return ONE / (ONE + exp(-x))


FUNCTIONS: dict[str, Callable[[Expression], Expression]] = {
    "sigmoid": _sigmoid,
    "stochastic": _sigmoid,
    "bipolar_sigmoid": lambda x: (ONE - exp(-x)) / (ONE + exp(-x)),
    "tanh": lambda x: call(r"\tanh", _tanh, x),
    "linear": lambda x: x,
    "relu": lambda x: call(r"\max", max, ZERO, x),
    "leaky_relu": lambda x: call(r"\max", max, x, Constant(LEAK) * x),
    "ramp": lambda x: clip(x, ZERO, ONE),
    "bipolar_ramp": lambda x: clip(x, Constant(-1), ONE),
}
_SMOOTH_SLOPES: dict[str, Callable[[Expression], Expression]] = {
    "sigmoid": lambda o: o * (ONE - o),
    "bipolar_sigmoid": lambda o: HALF * (ONE - o**2),
    "tanh": lambda o: ONE - o**2,
}
_STRAIGHT_SLOPES: dict[str, Callable[[Decimal], float]] = {
    "linear": lambda _: 1,
    "relu": lambda x: x > 0,
    "leaky_relu": lambda x: 1 if x > 0 else LEAK if x < 0 else 0,
    "ramp": lambda x: 0 < x < 1,
    "bipolar_ramp": lambda x: abs(x) < 1,
}


def threshold(layer: Layer, net: Expression) -> Expression:
    (low, tie), margin = layer.levels, in_full(layer.margin)
    name = r"\operatorname{sgn}" if layer.transfer == "sign" else "f"
    return call(name, lambda x: Decimal(tie if abs(x) <= margin else 1 if x > 0 else low), net)


def threshold_cases(layer: Layer) -> str:
    (low, tie), edge = layer.levels, as_tex(in_full(layer.margin))
    lower = f"-{edge}" if layer.margin else edge
    cases = [(1, rf"x \ge {lower}" if tie == 1 else f"x > {edge}")]
    if tie not in (1, low):
        cases.append((tie, rf"|x| \le {edge}" if layer.margin else "x = 0"))
    cases.append((low, rf"x \le {edge}" if tie == low else f"x < {lower}"))
    body = r" \\ ".join(f"{output} & {condition}" for output, condition in cases)
    return rf"\begin{{cases}}{body}\end{{cases}}"


def softmax(nets: Value) -> Value:
    powers = np.exp(nets - nets.max())
    return powers / powers.sum()


def scaled_net(facts: Facts, layer: int, neurons: Sequence[int]) -> Expression:
    net, scale = facts.unit("net", layer, neurons), facts.scale(layer)
    return net / scale if scale else net


def slope_formula(facts: Facts, layer: int, neurons: Sequence[int]) -> Expression:
    """The derivative by the net input, so it includes 1/λ."""
    transfer, scale = facts.layers[layer].transfer, facts.scale(layer)
    if transfer in _SMOOTH_SLOPES:
        slope = _SMOOTH_SLOPES[transfer](facts.unit("output", layer, neurons))
    elif transfer == "linear" and len(neurons) == 1:
        return ONE / scale if scale else ONE
    else:
        gradient = _STRAIGHT_SLOPES[transfer]
        slope = call("f'", lambda x: in_full(gradient(x)), scaled_net(facts, layer, neurons))
    return ONE / scale * slope if scale else slope


def doubled(facts: Facts, signal: Expression) -> Expression:
    """Without the ½ in the loss, every signal doubles."""
    return TWO * signal if facts.learning.loss == "sse" else signal


def size_of(inner: Expression) -> Expression:
    return Operation(r"\lvert #0\rvert", abs, (inner,))
