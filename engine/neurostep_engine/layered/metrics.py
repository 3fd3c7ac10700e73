"""How well the network does on a set of samples."""

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.document import Part
from neurostep_engine.layered.dataset import Dataset
from neurostep_engine.numerics.compiler import Floats


class Metrics(Part):
    accuracy: float | None = None
    confusion: list[list[int]] | None = None
    """Rows are true classes and columns are answers; the last column is "no class"."""
    r_squared: float | None = None


def measure(
    data: Dataset, rows: NDArray[np.intp], outputs: Floats, answers: NDArray[np.int64]
) -> Metrics | None:
    """`outputs` (point by output) and `answers` cover all the data; `rows` picks those to judge."""
    if data.targets is None or not rows.size:
        return None
    if data.labels is not None and data.codes is not None:
        count = len(data.codes)
        cells = np.ravel_multi_index((data.labels[rows], answers[rows]), (count, count + 1), "wrap")
        confusion = np.bincount(cells, minlength=count * (count + 1)).reshape(count, -1).tolist()
        right = sum(row[label] for label, row in enumerate(confusion))
        return Metrics(accuracy=right / rows.size, confusion=confusion)
    targets = data.targets[rows]
    with np.errstate(all="ignore"):
        spread = np.square(targets - targets.mean(axis=0)).sum()
        r_squared = 1 - np.square(targets - outputs[rows]).sum() / spread
    return Metrics(r_squared=r_squared if np.isfinite(r_squared) else None)
