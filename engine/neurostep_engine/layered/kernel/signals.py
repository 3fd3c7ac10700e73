"""Each rule's learning signal r, in Amari's form ΔW = η r X, and its way back through layers."""

from neurostep_engine.layered.kernel.competition import closeness, find_winner, shrunk
from neurostep_engine.layered.kernel.layout import LANES, Net, Plan, Progress, Rule
from neurostep_engine.numerics.compiler import ONE, ZERO, Floats, Index, helper
from neurostep_engine.numerics.lanes import NARROW, load, load_apart, store
from neurostep_engine.numerics.ties import add


@helper
def signal(plan: Plan, d: float, net: float, o: float) -> float:
    """The signals of the rules that need no slope."""
    rule = plan.rule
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
    if plan.rule == Rule.BACKPROP or plan.rule == Rule.DELTA:
        _output_deltas(plan, net, targets, sample)
        _hidden_deltas(net)
    elif plan.rule == Rule.WINNER_TAKE_ALL:
        _compete(plan, net, progress, step)
    else:
        layer = net.layers[net.layers.size - 1]
        for j in range(layer.size):
            at = layer.first + j
            net.signals[at] = signal(plan, targets[sample, j], net.nets[at], net.outputs[at])
