"""The forward pass for many points at once, for errors and pictures.

The lanes are points. The bits equal those of `forward`.
"""

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.layered.kernel.competition import find_winner
from neurostep_engine.layered.kernel.forward import finish
from neurostep_engine.layered.kernel.layout import (
    BLOCK,
    WINNER_TAKE_ALL,
    Block,
    Layer,
    Net,
    Plan,
    Transfer,
)
from neurostep_engine.layered.kernel.transfers import smooth
from neurostep_engine.numerics.compiler import ONE, ZERO, Floats, Index, entry, helper
from neurostep_engine.numerics.lanes import BROAD, filled, load, store
from neurostep_engine.numerics.maths import log
from neurostep_engine.numerics.ties import tied

NO_CLASS = -1


@entry
def _forward_block(net: Net, block: Block, points: Floats, start: Index, count: Index) -> None:
    nets, outputs = block.nets, block.outputs
    for i in range(net.layers[0].fan_in):
        for p in range(count):
            outputs[i * BLOCK + p] = points[start + p, i]
    for depth in range(net.layers.size):
        layer = net.layers[depth]
        gain = 1.0 / layer.scale
        for j in range(layer.size):
            for p in range(0, count, BROAD):
                sums = net.weights[layer.base + j] * load(outputs, layer.source * BLOCK + p, BROAD)
                for i in range(ONE, layer.rows):
                    x = load(outputs, (layer.source + i) * BLOCK + p, BROAD)
                    sums = sums + net.weights[layer.base + i * layer.stride + j] * x
                at = (layer.first + j) * BLOCK + p
                store(nets, at, sums)
                store(outputs, at, smooth(layer, sums, filled(sums, gain))[0])
        if layer.transfer > Transfer.LINEAR:
            for p in range(count):
                finish(layer, layer.scale, net.weights, outputs, nets, p, BLOCK)


@helper
def nearest_class(layer: Layer, codes: Floats, outputs: Floats, point: Index, stride: Index) -> int:
    """The class whose target row is nearest. Threshold units must hit it exactly."""
    nearest, least = NO_CLASS, np.inf
    for code in range(codes.shape[0]):
        distance = 0.0
        for j in range(layer.size):
            miss = outputs[(layer.first + j) * stride + point] - codes[code, j]
            distance += miss * miss
        if tied(distance, least, distance):
            nearest = NO_CLASS
        elif distance < least:
            nearest, least = code, distance
    exact = layer.transfer == Transfer.STEP or layer.transfer == Transfer.SIGN
    return NO_CLASS if exact and least > 0.0 else nearest


@helper
def _cross_entropy(layer: Layer, block: Block, targets: Floats, row: Index, p: Index) -> float:
    """-Σ d ln o, taken from the net inputs so that it stays right when o rounds to 0 or 1."""
    loss, top_net, top_output = 0.0, -np.inf, 0.0
    for j in range(layer.size):
        at = (layer.first + j) * BLOCK + p
        top_net, top_output = max(top_net, block.nets[at]), max(top_output, block.outputs[at])
    for j in range(layer.size):
        at, d = (layer.first + j) * BLOCK + p, targets[row, j]
        z, o = block.nets[at] / layer.scale, block.outputs[at]
        if layer.transfer != Transfer.SOFTMAX:
            loss += max(z, 0.0) - d * z - log(max(o, 1.0 - o))
        elif d != 0.0:
            loss += d * (top_net / layer.scale - z - log(top_output))
    return loss


@entry
def total_loss(plan: Plan, net: Net, block: Block, inputs: Floats, targets: Floats) -> float:
    layer = net.layers[net.layers.size - 1]
    compared = block.nets if plan.compares_net else block.outputs
    points, total = np.uint64(inputs.shape[0]), 0.0
    for start in range(ZERO, points, BLOCK):
        count = min(BLOCK, points - start)
        _forward_block(net, block, inputs, start, count)
        for p in range(count):
            if plan.cross_entropy:
                total += _cross_entropy(layer, block, targets, start + p, p)
            elif plan.rule == WINNER_TAKE_ALL:
                total += find_winner(plan.by_distance, layer, net.weights, block.outputs, p, BLOCK)[
                    1
                ]
            else:
                for j in range(layer.size):
                    miss = targets[start + p, j] - compared[(layer.first + j) * BLOCK + p]
                    total += miss * miss
    return total if plan.cross_entropy else 0.5 * plan.loss_factor * total


@entry
def respond(
    plan: Plan,
    net: Net,
    block: Block,
    inputs: Floats,
    codes: Floats,
    responses: Floats,
    classes: NDArray[np.int64],
) -> None:
    """Fill `responses` (unit by point, the last units only) and `classes`, unless it is empty."""
    layer = net.layers[net.layers.size - 1]
    skipped = layer.first + layer.size - np.uint64(responses.shape[0])
    points = np.uint64(inputs.shape[0])
    for start in range(ZERO, points, BLOCK):
        count = min(BLOCK, points - start)
        _forward_block(net, block, inputs, start, count)
        for unit in range(np.uint64(responses.shape[0])):
            for p in range(count):
                responses[unit, start + p] = block.outputs[(skipped + unit) * BLOCK + p]
        for p in range(count if classes.size else ZERO):
            if plan.rule == WINNER_TAKE_ALL:
                winner, _ = find_winner(
                    plan.by_distance, layer, net.weights, block.outputs, p, BLOCK
                )
                classes[start + p] = winner
            else:
                classes[start + p] = nearest_class(layer, codes, block.outputs, p, BLOCK)
