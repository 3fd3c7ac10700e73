"""Numbers as whole levels from 0 to 255, for pictures."""

import math

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.numerics.compiler import Floats, entry


@entry
def _fill_levels(values: Floats, spans: Floats, levels: NDArray[np.uint8]) -> None:
    for row in range(values.shape[0]):
        low, high = spans[row, 0], spans[row, 1]
        if math.isnan(low):
            high = 1e-300
            for at in range(values.shape[1]):
                high = max(high, abs(values[row, at]))
            low = -high
        gain = 255 / (high - low)
        for at in range(values.shape[1]):
            level = (values[row, at] - low) * gain + 0.5
            levels[row, at] = np.int32(min(level, 255.0) if level > 0.0 else 0.0)


def levels_of(values: Floats, spans: Floats) -> NDArray[np.uint8]:
    """Each row over its (low, high); where that is NaN, over ± the row's largest size."""
    levels = np.empty(values.shape, dtype=np.uint8)
    _fill_levels(np.ascontiguousarray(values), spans, levels)
    return levels
