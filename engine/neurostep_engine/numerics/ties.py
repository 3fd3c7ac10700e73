"""Arithmetic that comes out as on paper, where 0.3 - 0.1 - 0.2 is exactly 0."""

import numpy as np

from neurostep_engine.numerics.compiler import helper

TOLERANCE = 1e-12


@helper
def tied(a: float, b: float, mass: float) -> bool:
    """Whether two sums differ only by rounding; `mass` is the total size of their terms."""
    return abs(a - b) <= TOLERANCE * mass


@helper
def add(value: float, change: float) -> float:
    """A sum in which cancelling terms leave exactly 0."""
    total = value + change
    return 0.0 if abs(total) < TOLERANCE * abs(change) else total


@helper
def add_decimals(value: float, change: float) -> float:
    """A sum that lands on a short decimal when only rounding parts it from one.

    So a weight that climbs to thousands and returns to tenths brings no error back.
    """
    total = add(value, change)
    decimal: float = np.rint(total * 1e9) / 1e9
    return decimal if abs(decimal - total) < 1e-15 * (abs(value) + abs(change)) else total
