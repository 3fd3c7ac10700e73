"""Responses as bytes: 0 is the scale's orange end, 127.5 its middle and 255 its blue end."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.layered.units import OUTPUT_RANGE
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.numerics.levels import levels_of

ShadedSpan = tuple[float, float] | None


def span_table(spans: Iterable[ShadedSpan]) -> Floats:
    """One row for each span, with NaN for none."""
    return np.array([span or (np.nan, np.nan) for span in spans], dtype=np.float64)


def shade(values: Floats, span: ShadedSpan) -> bytes:
    """Over the span; without one, over ± their largest size."""
    return levels_of(values[None], span_table([span])).tobytes()


def output_span(transfer: str, targets: Floats | None) -> ShadedSpan:
    """The targets' span, so that an output and a sample of the same value look the same."""
    if targets is not None and targets.min() < targets.max():
        return float(targets.min()), float(targets.max())
    return OUTPUT_RANGE.get(transfer)


def confidence(outputs: Floats, codes: Floats, classes: NDArray[np.int64]) -> bytes:
    """255 on a class's target, fading towards the border with another class."""
    if not len(codes):
        return bytes([160]) * len(classes)
    miss = np.square(outputs - codes[classes].T).sum(axis=0)
    gap = np.square(codes[1:] - codes[0]).sum(axis=1).min()
    return shade(1 - 2 * np.sqrt(miss / gap) * 0.8, (0, 1))
