"""The course's six topologies, each with some neurons firing so that there is a signal to see."""

import math
from collections.abc import Iterable
from itertools import accumulate, combinations, pairwise, product

from neurostep_engine.graph.parts import GraphLink, GraphNode, Topology
from neurostep_engine.numerics.chance import Draws, Stream

Graph = tuple[list[GraphNode], list[GraphLink]]


def generate(topology: Topology, seed: int) -> Graph:
    draws = Draws(seed, Stream.GRAPH)
    if topology.kind == "full":
        return _full(topology.size, draws)
    if topology.kind == "local":
        return _local(topology.size)
    if topology.kind == "sparse":
        return _sparse(topology.size, draws)
    return _layered(topology, draws)


def _whole(draws: Draws, low: int, high: int) -> int:
    return math.floor(float(draws.uniform(low, high + 1, 1)[0]))


def _both_ways(pairs: Iterable[tuple[int, int]], weight: float) -> list[GraphLink]:
    ends = (end for a, b in pairs for end in ((a, b), (b, a)))
    return [GraphLink(source=source, target=target, weight=weight) for source, target in ends]


def _spread(index: int, count: int, room: float) -> float:
    """One of `count` places, centred in [0, 1] and spaced as `room` would be."""
    return round(0.5 + (index - (count - 1) / 2) / max(room - 1, 1), 3)


def _layered(topology: Topology, draws: Draws) -> Graph:
    sizes = topology.layers
    # Links back to the input need room to pass above and below the layers.
    rows = max(sizes) + (0.6 if topology.kind == "output_feedback" else 0)
    layers = [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
    nodes = [
        GraphNode(
            start=0 if depth else 1,
            x=_spread(depth, len(sizes), len(sizes)),
            y=_spread(place, size, rows),
        )
        for depth, size in enumerate(sizes)
        for place in range(size)
    ]
    links = [
        GraphLink(source=source, target=target, weight=_whole(draws, 5, 10) / 10)
        for earlier, later in pairwise(layers)
        for source, target in product(earlier, later)
    ]
    if topology.kind == "output_feedback":
        outermost = sorted({(layers[-1][end], layers[0][end]) for end in (0, -1)})
        links += [GraphLink(source=source, target=target) for source, target in outermost]
    if topology.kind == "lateral":
        for layer in layers[1:-1] or layers[1:]:
            links += _both_ways(pairwise(layer), -0.5)
    return nodes, links


def _full(size: int, draws: Draws) -> Graph:
    nodes = [GraphNode(threshold=0, start=1 if i % 2 else 0) for i in range(size)]
    links = []
    for pair in combinations(range(size), 2):
        links += _both_ways([pair], _whole(draws, 1, 10) / 10 * (2 * _whole(draws, 0, 1) - 1))
    return nodes, links


def _local(size: int) -> Graph:
    columns = math.isqrt(size - 1) + 1
    rows = -(-size // columns)
    nodes = [
        GraphNode(
            start=0 if i else 1,
            x=_spread(i % columns, columns, columns),
            y=_spread(i // columns, rows, columns),
        )
        for i in range(size)
    ]
    across = [(i, i + 1) for i in range(size - 1) if (i + 1) % columns]
    down = [(i, i + columns) for i in range(size - columns)]
    return nodes, _both_ways(across + down, 1)


def _sparse(size: int, draws: Draws) -> Graph:
    """Each neuron of a ring reaches one that is not its neighbour, by a slow link."""
    nodes = [GraphNode(start=0 if i else 1) for i in range(size)]
    links = [
        GraphLink(
            source=i, target=(i + _whole(draws, 2, size - 2)) % size, delay=_whole(draws, 1, 3)
        )
        for i in range(size)
    ]
    return nodes, links
