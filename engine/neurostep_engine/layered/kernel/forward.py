"""One sample's passage from the inputs to the outputs. The lanes are a layer's neurons."""

import numpy as np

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
from neurostep_engine.numerics.lanes import BROAD, MEDIUM, NARROW, load, store


@helper
def _fire(layer: Layer, net: Net, j: Index, width: int) -> Index:
    """The net inputs, outputs and slopes of so many neurons from the jth. Returns the next."""
    weights, outputs, at = net.weights, net.outputs, layer.base + j
    sums = load(weights, at, width) * outputs[layer.source]
    for i in range(ONE, layer.rows):
        sums = sums + load(weights, at + i * layer.stride, width) * outputs[layer.source + i]
    unit = layer.first + j
    o, slope = smooth(layer, sums, load(net.gains, unit, width))
    store(net.nets, unit, sums)
    store(outputs, unit, o)
    store(net.slopes, unit, slope)
    return j + np.uint64(width)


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
    for depth in range(net.layers.size):
        layer, j = net.layers[depth], ZERO
        # The layer before may have run a spare lane over the constant input.
        net.outputs[layer.source + layer.fan_in] = constant
        if layer.stride > LANES:
            while j < layer.broad:
                j = _fire(layer, net, j, BROAD)
            if j + LANES < layer.stride:
                j = _fire(layer, net, j, MEDIUM)
        if j < layer.stride:
            _fire(layer, net, j, NARROW)
        if layer.transfer > Transfer.LINEAR:
            _finish_sample(net, depth, steepness, seed, step)
