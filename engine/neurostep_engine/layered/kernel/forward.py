"""One sample's passage from the inputs to the outputs. The lanes are a layer's neurons."""

from neurostep_engine.layered.kernel.layout import LANES, Layer, Net, Transfer
from neurostep_engine.layered.kernel.transfers import (
    piecewise,
    piecewise_slope,
    settle,
    smooth,
    softmax,
)
from neurostep_engine.numerics.chance import Stream, uniform
from neurostep_engine.numerics.compiler import ONE, ZERO, Floats, Index, helper
from neurostep_engine.numerics.lanes import BROAD, NARROW, Lanes, load, store


@helper
def _net_inputs(layer: Layer, weights: Floats, outputs: Floats, at: Index, width: int) -> Lanes:
    net = load(weights, at, width) * outputs[layer.source]
    for i in range(ONE, layer.rows):
        net = net + load(weights, at + i * layer.stride, width) * outputs[layer.source + i]
    return net


@helper
def finish(
    layer: Layer,
    scale: float,
    weights: Floats,
    outputs: Floats,
    nets: Floats,
    point: Index,
    stride: Index,
) -> None:
    """What cannot be done in lanes: corners, with their ties, and softmax."""
    if layer.transfer == Transfer.SOFTMAX:
        softmax(outputs, layer.first * stride + point, layer.size, stride)
    elif layer.cornered:
        for j in range(layer.size):
            mass = 0.0
            for i in range(layer.rows):
                x = outputs[(layer.source + i) * stride + point]
                mass += abs(weights[layer.base + i * layer.stride + j] * x)
            at = (layer.first + j) * stride + point
            nets[at] = settle(layer, scale, nets[at], mass)
            outputs[at] = piecewise(layer, nets[at] / scale)


@helper
def _finish_sample(net: Net, depth: int, steepness: float, seed: int, step: int) -> None:
    layer, outputs = net.layers[depth], net.outputs
    finish(layer, layer.scale * steepness, net.weights, outputs, net.nets, ZERO, ONE)
    for neuron in range(layer.size):
        unit = layer.first + neuron
        o = outputs[unit]
        if layer.transfer == Transfer.STOCHASTIC:
            draw = uniform(seed, Stream.FIRING.value, (step << 16) + (depth << 10) + neuron)
            outputs[unit] = 1.0 if draw < o else 0.0
        else:
            slope = piecewise_slope(layer, o) if layer.cornered else o * (1.0 - o)
            net.slopes[unit] = slope * net.gains[unit]


@helper
def set_gains(net: Net, steepness: float) -> None:
    for depth in range(net.layers.size):
        layer = net.layers[depth]
        for j in range(layer.size):
            net.gains[layer.first + j] = 1.0 / (layer.scale * steepness)


@helper
def forward(net: Net, constant: float, steepness: float, seed: int, step: int) -> None:
    weights, outputs, nets = net.weights, net.outputs, net.nets
    for depth in range(net.layers.size):
        layer = net.layers[depth]
        first, j = layer.first, ZERO
        # The layer before may have run a spare lane over the constant input.
        outputs[layer.source + layer.fan_in] = constant
        while j < layer.stride:
            if j >= layer.broad:
                sums = _net_inputs(layer, weights, outputs, layer.base + j, NARROW)
                store(nets, first + j, sums)
            else:
                if j % BROAD == 0:
                    store(
                        nets, first + j, _net_inputs(layer, weights, outputs, layer.base + j, BROAD)
                    )
                sums = load(nets, first + j, NARROW)
            o, slope = smooth(layer, sums, load(net.gains, first + j, NARROW))
            store(outputs, first + j, o)
            store(net.slopes, first + j, slope)
            j += LANES
        if layer.transfer > Transfer.LINEAR:
            _finish_sample(net, depth, steepness, seed, step)
