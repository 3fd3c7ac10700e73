"""A spiking cell and a graph of M-P neurons, in miniature."""

import numpy as np

from neurostep.lessons.sketch import (
    LessonSketch,
    SketchDot,
    SketchStroke,
    chart,
    fitted,
    points_of,
    signed,
)
from neurostep_engine.cell.experiment import STEPS_PER_MS, CellExperiment
from neurostep_engine.graph.experiment import GraphExperiment
from neurostep_engine.graph.state import GraphState
from neurostep_engine.numerics.compiler import Floats

_MOST_STEPS, _TOTALS_IN_PROBE = 16, 2


def cell_sketches(experiment: CellExperiment, rows: Floats, step: int) -> list[LessonSketch]:
    """The membrane potential, with the incoming spikes along the foot."""
    arrivals = [
        SketchDot(
            at=(time * STEPS_PER_MS / max(step, 1), 0.08),
            group=int(synapse.kind == "excitatory"),
        )
        for synapse in experiment.synapses
        for time in synapse.spikes
    ]
    return [chart(rows, floor=0.2).model_copy(update={"dots": arrivals})]


def _grid(outputs: Floats) -> LessonSketch:
    shades = np.select([outputs > 0, outputs < 0], [255, 48], 140).ravel().tolist()
    rows, columns = outputs.shape
    across = [[(0.0, row / rows), (1.0, row / rows)] for row in range(1, rows)]
    down = [[(column / columns, 0.0), (column / columns, 1.0)] for column in range(1, columns)]
    strokes = [SketchStroke(points=ends) for ends in across + down]
    return LessonSketch(kind="grid", columns=columns, shades=shades, strokes=strokes)


def _link(source: complex, target: complex, bend: float) -> Floats:
    """An arc, so that it misses the nodes in line with it; a loop if it returns to its source."""
    along = np.linspace(0, 1, 13)
    if source == target:
        path = source + 0.08j * (1 - np.exp(2j * np.pi * along))
    else:
        path = source + (target - source) * (along + 1j * bend * along * (1 - along))
    return np.array([path.real, path.imag])


def _diagram(experiment: GraphExperiment) -> LessonSketch:
    nodes, links = experiment.nodes, experiment.links
    turns = 2 * np.pi * np.arange(len(nodes)) / len(nodes)
    xs = [0.5 + 0.5 * np.sin(a) if n.x is None else n.x for n, a in zip(nodes, turns, strict=True)]
    ys = [0.5 - 0.5 * np.cos(a) if n.y is None else n.y for n, a in zip(nodes, turns, strict=True)]
    places = points_of(fitted(np.array(xs), 0.14, 0.86), fitted(np.array(ys), 0.8, 0.2))
    strokes = []
    for link, weight in zip(links, signed(np.array([k.weight for k in links])), strict=True):
        source, target = complex(*places[link.source]), complex(*places[link.target])
        path = _link(source, target, bend=0 if source.real < target.real else 0.7)
        strokes.append(SketchStroke(points=points_of(*path), value=weight))
    return LessonSketch(kind="network", strokes=strokes, dots=[SketchDot(at=at) for at in places])


def graph_sketches(
    experiment: GraphExperiment, rows: Floats, first: GraphState, last: GraphState
) -> list[LessonSketch]:
    """A memory's cue beside what it recalls; or else the graph beside who fires when."""
    if experiment.memory:
        height = len(experiment.memory.cue)
        return [_grid(np.reshape(state.outputs, (height, -1))) for state in (first, last)]
    return [_diagram(experiment), _grid(rows[:_MOST_STEPS, _TOTALS_IN_PROBE:].T)]
