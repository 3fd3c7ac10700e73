"""Transfer functions, each beside its slope. A slope is written in terms of the output o."""

from neurostep_engine.layered.kernel.layout import Layer, Transfer
from neurostep_engine.numerics.compiler import Floats, Index, helper
from neurostep_engine.numerics.lanes import Lanes
from neurostep_engine.numerics.maths import exp, one_plus_exp, tanh
from neurostep_engine.numerics.ties import tied

LEAK = 0.01


@helper
def smooth(layer: Layer, net: Lanes, gain: Lanes) -> tuple[Lanes, Lanes]:
    """o = f(net·gain) and do/dnet. A stochastic unit gives its chance of firing."""
    kind = layer.transfer
    if kind == Transfer.SIGMOID or kind == Transfer.STOCHASTIC:
        o = 1.0 / one_plus_exp(net * (0.0 - gain))
        return o, (gain * o) * (1.0 - o)
    if kind == Transfer.TANH or kind == Transfer.BIPOLAR_SIGMOID:
        gain = gain if kind == Transfer.TANH else 0.5 * gain
        o = tanh(net * gain)
        return o, gain * (1.0 - o * o)
    return net * gain, gain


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
def piecewise_slope(layer: Layer, o: float) -> float:
    """0 at a corner."""
    kind = layer.transfer
    if kind == Transfer.LEAKY_RELU and o != 0.0:
        return 1.0 if o > 0.0 else LEAK
    if kind == Transfer.BIPOLAR_RAMP:
        return 1.0 if abs(o) < 1.0 else 0.0
    return 1.0 if o > 0.0 and (kind == Transfer.RELU or o < 1.0) else 0.0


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
