"""Transfer functions, each beside its slope. A slope is written in terms of the output o."""

from collections.abc import Callable

from neurostep_engine.layered.kernel.layout import Layer, Transfer
from neurostep_engine.numerics.compiler import Floats, Index, helper
from neurostep_engine.numerics.maths import exp, tanh
from neurostep_engine.numerics.ties import tied

LEAK = 0.01


@helper
def sigmoid(x: float) -> float:
    return 1.0 / (1.0 + exp(-x))


@helper
def bipolar_sigmoid(x: float) -> float:
    return tanh(0.5 * x)


@helper
def piecewise(layer: Layer, x: float) -> float:
    kind = layer.transfer
    if kind == Transfer.RELU:
        return max(x, 0.0)
    if kind == Transfer.LEAKY_RELU:
        return x if x > 0.0 else LEAK * x
    if kind == Transfer.RAMP:
        return min(max(x, 0.0), 1.0)
    if kind == Transfer.BIPOLAR_RAMP:
        return min(max(x, -1.0), 1.0)
    if abs(x) <= layer.margin / layer.scale:
        return float(layer.at_zero)
    if x > 0.0:
        return 1.0
    return 0.0 if kind == Transfer.STEP else -1.0


@helper
def slope(kind: int, o: float) -> float:
    if kind == Transfer.SIGMOID or kind == Transfer.SOFTMAX:
        return o * (1.0 - o)
    if kind == Transfer.TANH:
        return 1.0 - o * o
    if kind == Transfer.BIPOLAR_SIGMOID:
        return 0.5 * (1.0 - o * o)
    if kind == Transfer.LINEAR or (kind == Transfer.RELU and o > 0.0):
        return 1.0
    if kind == Transfer.LEAKY_RELU and o != 0.0:
        return 1.0 if o > 0.0 else LEAK
    if kind == Transfer.RAMP and 0.0 < o < 1.0:
        return 1.0
    return 1.0 if kind == Transfer.BIPOLAR_RAMP and abs(o) < 1.0 else 0.0


@helper
def settle(layer: Layer, scale: float, net: float, mass: float) -> float:
    """Put a net input that ties with a corner or a margin exactly on it."""
    ramp = layer.transfer == Transfer.RAMP or layer.transfer == Transfer.BIPOLAR_RAMP
    corner: float = scale if ramp else layer.margin
    if tied(net, 0.0, mass):
        return 0.0
    if tied(abs(net), corner, mass):
        return corner if net > 0.0 else -corner
    return net


@helper
def softmax(values: Floats, first: Index, size: Index, stride: Index) -> None:
    top = values[first]
    for j in range(size):
        top = max(top, values[first + j * stride])
    total = 0.0
    for j in range(size):
        values[first + j * stride] = exp(values[first + j * stride] - top)
        total += values[first + j * stride]
    for j in range(size):
        values[first + j * stride] /= total


def _in_place(function: Callable[[float], float]) -> Callable[[Floats, Index, Index], None]:
    """A loop of its own for each function, so that the compiler can vectorise it."""

    @helper
    def loop(values: Floats, first: Index, count: Index) -> None:
        for j in range(count):
            values[first + j] = function(values[first + j])

    return loop


_sigmoids, _bipolar_sigmoids, _tanhs = map(_in_place, (sigmoid, bipolar_sigmoid, tanh))


@helper
def activate(layer: Layer, scale: float, values: Floats, first: Index, count: Index) -> None:
    """Turn net inputs into f(net/scale). A stochastic unit gives its chance of firing."""
    if scale != 1.0:
        for j in range(count):
            values[first + j] /= scale
    kind = layer.transfer
    if kind == Transfer.SIGMOID or kind == Transfer.STOCHASTIC:
        _sigmoids(values, first, count)
    elif kind == Transfer.TANH:
        _tanhs(values, first, count)
    elif kind == Transfer.BIPOLAR_SIGMOID:
        _bipolar_sigmoids(values, first, count)
    elif layer.cornered:
        for j in range(count):
            values[first + j] = piecewise(layer, values[first + j])
