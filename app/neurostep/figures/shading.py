"""Responses as bytes: 0 is the scale's orange end, 127.5 its middle and 255 its blue end."""

import numpy as np

from neurostep_engine.layered.rules import OUTPUT_RANGE
from neurostep_engine.numerics.compiler import Floats


def shade(values: Floats, span: tuple[float, float] | None) -> bytes:
    """Each row over the span; without one, over ± its own largest size."""
    if span is None:
        reach = np.abs(values).max(axis=-1, keepdims=True) + 1e-300
        shades = values / reach * 127.5 + 128
    else:
        shades = (values - span[0]) * (255 / (span[1] - span[0])) + 0.5
    return bytes(np.fmin(np.fmax(shades, 0), 255).astype(np.uint8, order="C"))


def output_span(transfer: str, targets: Floats | None) -> tuple[float, float] | None:
    """The targets' span, so that an output and a sample of the same value look the same."""
    if targets is not None and targets.min() < targets.max():
        return float(targets.min()), float(targets.max())
    return OUTPUT_RANGE.get(transfer)


def confidence(outputs: Floats, codes: Floats, classes: np.typing.NDArray[np.int64]) -> bytes:
    """255 on a class's target, fading towards the border with another class."""
    if not len(codes):
        return bytes([160]) * len(classes)
    miss = np.square(outputs - codes[classes].T).sum(axis=0)
    gap = np.square(codes[1:] - codes[0]).sum(axis=1).min()
    return shade(1 - 2 * np.sqrt(miss / gap) * 0.8, (0, 1))
