"""Each rule's learning signal r, in Amari's form ΔW = η r X, and its way back through layers."""

from neurostep_engine.layered.kernel.competition import closeness, find_winner, shrunk
from neurostep_engine.layered.kernel.layout import Net, Plan, Progress, Rule
from neurostep_engine.layered.kernel.transfers import slope
from neurostep_engine.numerics.compiler import ONE, ZERO, Floats, Index, helper
from neurostep_engine.numerics.ties import add


@helper
def signal(plan: Plan, d: float, net: float, o: float, f_prime: float, scale: float) -> float:
    rule = plan.rule
    if rule == Rule.BACKPROP or rule == Rule.DELTA:
        if plan.cross_entropy:
            return (d - o) / scale
        return (d - o) * (plan.loss_factor * f_prime)
    if rule == Rule.LMS:
        return plan.loss_factor * add(d, -net)
    if rule == Rule.PERCEPTRON:
        return d - o
    if rule == Rule.PERCEPTRON_MISTAKE:
        return d if o != d else 0.0
    if rule == Rule.HEBB:
        return o
    if rule == Rule.CORRELATION or rule == Rule.OUTSTAR:
        return d
    return 0.0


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
def backward(
    plan: Plan, net: Net, progress: Progress, targets: Floats, sample: Index, step: int
) -> None:
    """Fill in every neuron's slope and signal, from the weights before the update."""
    weights, outputs, slopes, signals = net.weights, net.outputs, net.slopes, net.signals
    top = net.layers.size - 1
    for depth in range(top, -1, -1):
        layer = net.layers[depth]
        kind, first = layer.transfer, layer.first
        scale = layer.scale * progress.steepness
        inverse_scale = 1.0 / scale
        for j in range(layer.size):
            o = outputs[first + j]
            f_prime = slopes[first + j] = slope(kind, o) * inverse_scale
            if depth == top:
                d = targets[sample, j]
                signals[first + j] = signal(plan, d, net.nets[first + j], o, f_prime, scale)
            else:
                above = net.layers[depth + 1]
                row, blame = above.base + j * above.size, 0.0
                for k in range(above.size):
                    blame += signals[above.first + k] * weights[row + k]
                signals[first + j] = blame * f_prime
    if plan.rule == Rule.WINNER_TAKE_ALL:
        _compete(plan, net, progress, step)
