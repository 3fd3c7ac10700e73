"""One sample's passage from the inputs to the outputs."""

from neurostep_engine.layered.kernel.layout import Layer, Net, Transfer
from neurostep_engine.layered.kernel.transfers import activate, settle, softmax
from neurostep_engine.numerics.chance import Stream, uniform
from neurostep_engine.numerics.compiler import ONE, ZERO, Floats, Index, helper

# From this many neurons up, a layer's loops run along its neurons, where they vectorise.
# Either way each sum takes its terms in the same order, so the bits are the same.
WIDE = 8


@helper
def _sum_inputs(layer: Layer, weights: Floats, outputs: Floats, nets: Floats) -> None:
    source, first, size, base = layer.source, layer.first, layer.size, layer.base
    if size < WIDE:
        for j in range(size):
            net = 0.0
            for i in range(layer.rows):
                net += weights[base + i * size + j] * outputs[source + i]
            nets[first + j] = outputs[first + j] = net
        return
    for j in range(size):
        nets[first + j] = 0.0
    for i in range(layer.rows):
        x, row = outputs[source + i], base + i * size
        for j in range(size):
            nets[first + j] += weights[row + j] * x
    for j in range(size):
        outputs[first + j] = nets[first + j]


@helper
def settle_ties(
    layer: Layer,
    scale: float,
    weights: Floats,
    outputs: Floats,
    nets: Floats,
    point: Index,
    stride: Index,
) -> None:
    for j in range(layer.size):
        mass = 0.0
        for i in range(layer.rows):
            x = outputs[(layer.source + i) * stride + point]
            mass += abs(weights[layer.base + i * layer.size + j] * x)
        at = (layer.first + j) * stride + point
        nets[at] = outputs[at] = settle(layer, scale, nets[at], mass)


@helper
def forward(net: Net, steepness: float, seed: int, step: int) -> None:
    weights, outputs, nets = net.weights, net.outputs, net.nets
    for depth in range(net.layers.size):
        layer = net.layers[depth]
        scale = layer.scale * steepness
        _sum_inputs(layer, weights, outputs, nets)
        if layer.cornered:
            settle_ties(layer, scale, weights, outputs, nets, ZERO, ONE)
        activate(layer, scale, outputs, layer.first, layer.size)
        if layer.transfer == Transfer.SOFTMAX:
            softmax(outputs, layer.first, layer.size, ONE)
        elif layer.transfer == Transfer.STOCHASTIC:
            for unit in range(layer.first, layer.first + layer.size):
                draw = uniform(seed, Stream.FIRING.value, step * outputs.size + unit)
                outputs[unit] = 1.0 if draw < outputs[unit] else 0.0
