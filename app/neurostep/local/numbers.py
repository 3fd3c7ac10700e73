"""Arrays as callers have them, turned into the plain lists of a document."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from neurostep_engine import Refusal
from neurostep_engine.document import LARGEST
from neurostep_engine.numerics.compiler import Floats


def plain(value: Any) -> Any:
    """The same value with no array or tuple in it, at any depth."""
    if isinstance(value, Mapping):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain(inner) for inner in value]
    return value.tolist() if hasattr(value, "tolist") else value


def as_rows(values: ArrayLike, field: str) -> Floats:
    """A flat list is one column."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        rows = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise Refusal("not_rows", field) from None
    if rows.ndim not in (1, 2) or not rows.size:
        raise Refusal("array_shape", field, shape=rows.shape)
    rows = rows.reshape(len(rows), -1)
    for row, column in np.argwhere(~(np.abs(rows) <= LARGEST))[:1]:
        place = f"{field}[{row}][{column}]"
        raise Refusal("unusable_number", place, given=rows[row, column], limit=LARGEST)
    return rows
