"""A run's numbers over time, thinned so that it stays small however long the run."""

import numpy as np

from neurostep_engine.numerics.compiler import Floats

CAPACITY = 512
# An epoch of more samples than this is plotted only at its end.
_SHORT_PERIOD = 32


class Curve:
    """Row i is the model's probe at step i × stride."""

    def __init__(self, period: int) -> None:
        self._period = period
        self.stride = 1 if period <= _SHORT_PERIOD else period
        self.rows: list[Floats] = []

    @property
    def next_step(self) -> int:
        return len(self.rows) * self.stride

    def append(self, row: Floats) -> None:
        self.rows.append(row)
        if len(self.rows) > CAPACITY:
            factor = self._period if self.stride < self._period else 2
            self.rows = self.rows[::factor]
            self.stride *= factor

    def forget_from(self, step: int) -> None:
        self.rows = self.rows[: -(-step // self.stride)]

    def to_array(self) -> Floats:
        return np.array(self.rows)
