"""Which neuron wins, and how much its neighbours learn."""

from neurostep_engine.layered.kernel.layout import Layer, Plan
from neurostep_engine.numerics.compiler import ZERO, Floats, Index, helper
from neurostep_engine.numerics.maths import exp
from neurostep_engine.numerics.ties import tied


@helper
def find_winner(
    by_distance: bool, layer: Layer, weights: Floats, inputs: Floats, point: Index, stride: Index
) -> tuple[Index, float]:
    """The winner, with ties to the lowest index, and its squared distance from the input."""
    winner, best, best_mass, best_distance = ZERO, 0.0, 0.0, 0.0
    for j in range(layer.size):
        dot, distance, mass = 0.0, 0.0, 0.0
        for i in range(layer.fan_in):
            w, x = weights[i * layer.stride + j], inputs[i * stride + point]
            dot += w * x
            distance += (x - w) * (x - w)
            mass += abs(x - w) * (abs(x) + abs(w)) if by_distance else abs(w * x)
        score = -distance if by_distance else dot
        if j == 0 or (score > best and not tied(score, best, mass + best_mass)):
            winner, best, best_mass, best_distance = j, score, mass, distance
    return winner, best_distance


@helper
def shrunk(plan: Plan, step: int, start: float, end: float) -> float:
    """A value that moves evenly from `start` to `end` while the neighbourhood shrinks."""
    return start + (end - start) * min(step / plan.shrink_steps, 1.0)


@helper
def closeness(columns: int, radius: float, neuron: int, winner: int) -> float:
    """h = exp(-d²/2σ²), for neurons d apart on the chain or grid."""
    if neuron == winner:
        return 1.0
    if radius <= 0.0:
        return 0.0
    across, down = neuron % columns - winner % columns, neuron // columns - winner // columns
    exponent = -(across * across + down * down) / (2.0 * radius * radius)
    return exp(exponent) if exponent > -40.0 else 0.0
