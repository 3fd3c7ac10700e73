"""A layered network's wiring, and its answer over the plane, in miniature."""

from itertools import repeat

import numpy as np

from neurostep.figures.layered import CROWDED, LayeredFigures, LayeredPainter
from neurostep.figures.scene import scene_of
from neurostep.figures.view import View
from neurostep.lessons.sketch import LessonSketch, SketchDot, SketchStroke, chart, points_of, signed
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.layered.transfer_curves import CurveSettings, transfer_curve
from neurostep_engine.numerics.compiler import Floats

_MOST_IN_COLUMN, _MOST_SAMPLES = 8, 120


def wiring(trainer: Trainer) -> LessonSketch:
    """A wide layer shows its first few neurons."""
    shown = slice(_MOST_IN_COLUMN)
    matrices = [np.array(layer.weights)[shown, shown] for layer in trainer.state().layers]
    sizes = [matrices[0].shape[1], *map(len, matrices)]
    gap = min(0.42, 0.86 / max(*sizes, 2) * 1.1)
    columns = [
        points_of(np.full(size, x), 0.5 - gap * (np.arange(size) - (size - 1) / 2))
        for x, size in zip(np.linspace(0.1, 0.9, len(sizes)), sizes, strict=True)
    ]
    strokes = [
        SketchStroke(points=[columns[depth][source], columns[depth + 1][neuron]], value=weight)
        for depth, matrix in enumerate(matrices)
        for (neuron, source), weight in np.ndenumerate(signed(matrix))
    ]
    dots = [SketchDot(at=point) for column in columns for point in column]
    return LessonSketch(kind="network", strokes=strokes, dots=dots)


def transfer(trainer: Trainer) -> LessonSketch:
    """The output layer's function with its slope, or with the shares of draws that fired."""
    layer = trainer.experiment.network.layers[-1]
    curve = transfer_curve(layer.transfer, CurveSettings(scale=layer.scale), points=97)
    if not curve.firing:
        return chart(np.column_stack([line for line in (curve.slopes, curve.outputs) if line]))
    shares = np.array(curve.firing.shares)
    draws = points_of(np.linspace(0, 1, len(shares)), 0.08 + 0.84 * shares)
    dots = [SketchDot(at=point, group=1) for point in draws]
    return chart(np.array(curve.outputs)[:, None]).model_copy(update={"dots": dots})


def _across(values: Floats, span: tuple[float, float]) -> Floats:
    return (values - span[0]) / (span[1] - span[0] or 1)


def _fitted_curve(trainer: Trainer, figures: LayeredFigures) -> LessonSketch:
    data, outputs = trainer.data, np.array(figures.curves)[0]
    targets = np.empty(0) if data.targets is None else data.targets[:_MOST_SAMPLES, 0]
    both = np.concatenate([outputs, targets])
    span = (both.min() - 0.1 * np.ptp(both), both.max() + 0.1 * np.ptp(both))
    xs = _across(data.raw[: len(targets), 0], figures.plane.bounds[0])
    line = points_of(np.linspace(0, 1, len(outputs)), _across(outputs, span))
    dots = [SketchDot(at=point, group=1) for point in points_of(xs, _across(targets, span))]
    return LessonSketch(kind="chart", strokes=[SketchStroke(points=line)], dots=dots)


def _boundaries(figures: LayeredFigures) -> list[SketchStroke]:
    (left, right), (bottom, top) = figures.plane.bounds
    ends, strokes = np.array([0.0, 1.0]), []
    for a, b, c in figures.lines or []:
        a, b, c = a * (right - left), b * (top - bottom), c + a * left + b * bottom
        if abs(b) >= abs(a) and b:
            strokes.append(SketchStroke(points=points_of(ends, -(c + a * ends) / b)))
        elif a:
            strokes.append(SketchStroke(points=points_of(-(c + b * ends) / a, ends)))
    return strokes


def answer(trainer: Trainer) -> LessonSketch:
    """For a network of one or two inputs."""
    scene = scene_of(trainer)
    figures, pixels = LayeredPainter(trainer, scene).paint(View(), CROWDED)
    if figures.curves:
        return _fitted_curve(trainer, figures)
    area = figures.picture_size**2
    classes = list(pixels[:area]) if figures.shading == "classes" else []
    raw, (across, up) = trainer.data.raw[:_MOST_SAMPLES], figures.plane.bounds
    samples = points_of(_across(raw[:, 0], across), _across(raw[:, 1], up))
    groups = scene.labels or repeat(None)
    if trainer.experiment.learning.rule != "winner_take_all":
        strokes = _boundaries(figures)
    elif trainer.experiment.learning.neighbourhood:
        strokes = _map_net(trainer, figures)
    else:
        strokes = []
    return LessonSketch(
        kind="plane",
        columns=figures.picture_size,
        shades=list(pixels[len(classes) : len(classes) + area]),
        classes=classes,
        strokes=strokes,
        dots=[SketchDot(at=at, group=group) for at, group in zip(samples, groups, strict=False)],
    )


def _map_net(trainer: Trainer, figures: LayeredFigures) -> list[SketchStroke]:
    """A self-organising map's rows and columns, through its weight vectors."""
    weights, neighbourhood = trainer.weights(0), trainer.experiment.learning.neighbourhood
    across, up = figures.plane.bounds
    nodes = points_of(_across(weights[:, 0], across), _across(weights[:, -1], up))
    width = (neighbourhood and neighbourhood.columns) or len(nodes)
    rows = [nodes[start : start + width] for start in range(0, len(nodes), width)]
    return [SketchStroke(points=line) for line in (*rows, *(nodes[i::width] for i in range(width)))]
