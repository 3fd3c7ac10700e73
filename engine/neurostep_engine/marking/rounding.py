"""A class of careful students, who differ only in when and how they round."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.numerics.ties import TOLERANCE

Flags = NDArray[np.bool_]


def first_figure(values: Floats) -> Floats:
    """The decimal place of the first significant figure: 4 for 0.00017."""
    place: Floats = -np.floor(np.log10(np.maximum(np.abs(values), 1e-100)))
    return place


def has_more_digits(values: Floats, decimals: int) -> Flags:
    return abs(values - np.round(values, decimals)) > TOLERANCE


class Rounding:
    """Arrays have one student in each row. Student 0 never rounds."""

    def __init__(self, students: int, decimals: int) -> None:
        self.students, self.decimals = students, decimals
        self._bits = np.random.PCG64(0)
        number = np.arange(students)
        self._eagerness = np.array([1, 0.85, 0.6, 0.3])[number % 4] * (number > 0)
        self._extra = (number % 7 == 6).astype(float)
        self.keeps_figures = number % 5 < 2
        """Who keeps the significant figures of a small product."""
        self.writes_figures = number % 5 == 1
        """Who also keeps them in a δ or a change that they write down."""

    def draw(self, like: Floats, each: bool = False) -> Floats:
        """A number in [0, 1) for each student, or for each of their numbers."""
        shape = (self.students, *(like.shape[1:] if each else [1] * (like.ndim - 1)))
        # NumPy turns signed integers into floats several times faster.
        drawn = (self._bits.random_raw(shape) >> 11).view(np.int64)
        return np.multiply(drawn, 2.0**-53, dtype=np.float64)

    def __call__(self, values: Floats, small: bool = False, written: bool = False) -> Floats:
        """Some round a `small` kind of number to significant figures; fewer if it is written."""
        if self.students == 1:
            return values
        column = (slice(None), *[None] * (values.ndim - 1))
        places = self.decimals + self._extra[column]
        unit = 10.0**places
        if small:
            who = self.writes_figures if written else self.keeps_figures
            unit = np.broadcast_to(unit, values.shape).copy()
            unit[who] = 10.0 ** (np.maximum(places[who], 1) - 1 + first_figure(values[who]))
        chance = 1024 * self.draw(values, each=True)
        # The nudge sends an exact half up for some students, and down for others.
        rounded = np.rint(values * unit + (chance - np.floor(chance) - 0.5) * 1e-7) / unit
        return np.where(self.draw(values) < self._eagerness[column], rounded, values)

    def length(self, vectors: Floats) -> Floats:
        return self(np.sqrt(self(vectors * vectors).sum(-1, keepdims=True)))

    def normalized(self, units: Floats, typed: ArrayLike | None) -> Floats:
        """The exact unit vectors of row 0, as they come out of a division by a rounded length.

        The shorter a vector was when it was `typed`, the more that rounding matters.
        """
        scale = 1.0 if typed is None else np.linalg.norm(typed, axis=-1, keepdims=True)
        vectors = np.broadcast_to(units[0] * scale, units.shape)
        length = self.length(vectors)
        length[0] = 0
        worked: Floats = np.divide(vectors, length, out=units.copy(), where=length > 0)
        return worked

    def either(self, first: Floats, second: Floats) -> Floats:
        """Two ways to work out one thing, shared among the students."""
        return np.where(self.draw(first) < 0.5, first, second)
