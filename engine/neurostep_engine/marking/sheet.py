"""A student's answers in the order of working, and how they compare with a pencil's."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from neurostep_engine.marking.answers import IN_FIGURES, Answer, Quantity
from neurostep_engine.marking.pencil import Pencil
from neurostep_engine.marking.reading import Written
from neurostep_engine.marking.rounding import Flags, first_figure, has_more_digits
from neurostep_engine.numerics.compiler import Floats

NOTHING = 1e-12
CLASS, CROWD = 280, 2240
"""How many students work a step; and how many, when a number is at the edge of their spread."""
Stage = tuple[int, int, int, int]
Notation = Callable[[Quantity, Floats], Floats]


def _widening(students: int) -> float:
    """Nobody rounds in just the same places as the pencil's students. More of them miss less."""
    return 0.35 * math.sqrt(min(1, CLASS / students))


def stage_of(step: int, layer: int, quantity: Quantity) -> Stage:
    """Sorts in the order of working. Numbers of one stage do not depend on each other."""
    if quantity in ("net", "output"):
        return step, 0, layer, quantity == "output"
    if quantity == "signal":
        return step, 2, -layer, 0
    return step, 1 if quantity == "slope" else 3 if quantity in IN_FIGURES else 4, 0, 0


class Entry:
    """One answer. Its arrays have one row per neuron."""

    def __init__(
        self, index: int, answer: Answer, written: Written, truth: Floats, decimals: int
    ) -> None:
        self.index, self.answer, self.truth, self.decimals = index, answer, truth, decimals
        self.values, self.given = written.values, ~np.isnan(written.values)
        self.stage = stage_of(answer.step, answer.layer, answer.quantity)
        self.in_figures = answer.quantity in IN_FIGURES
        self.last_digit = np.maximum(10.0 ** -np.maximum(written.places, decimals), NOTHING)
        self.slack = np.full(truth.shape, 0.5 * 10.0**-decimals)
        if self.in_figures:
            figures = 10.0 ** (1 - max(decimals, 1) - first_figure(self.values))
            # 1.70 may stand for 1.702, but 1.702 does not stand for 1.70.
            shown = 10.0 ** -np.minimum(written.places, decimals)
            self.slack = 0.5 * np.fmax(np.fmin(figures, shown), self.last_digit)
        self.slack += NOTHING * np.maximum(1, abs(truth))
        self.negligible = NOTHING
        """The largest change or δ that this student's way of writing may round to 0."""

    def near(self, values: Floats) -> Flags:
        return abs(self.values - values) <= self.slack

    def vanished(self, values: Floats) -> Flags:
        """Where 0 is written for a change or a δ that is not negligible."""
        vanished: Flags = self.in_figures & (self.values == 0) & (abs(values) > self.negligible)
        return vanished

    def beyond(self, students: Floats, keeps_figures: Flags) -> Floats:
        """How far outside the students' spread each number is, in spreads. NaN if it is blank."""
        if self.in_figures:
            # Compare like with like: these students could not have written so many digits.
            fine = self.last_digit < 0.05 * 10.0**-self.decimals
            unlike = (students == 0) | (fine & ~keeps_figures[:, None, None])
            students = np.where(unlike & (self.values != 0), np.nan, students)
        low, high = np.fmin.reduce(students), np.fmax.reduce(students)
        outside = np.maximum(low - self.values, self.values - high) - self.slack
        # Where rounding matters at all, it can tip a number to either of its two neighbours.
        tipped = (high - low > 0.01 * self.slack) & (
            abs(self.values - (low + high) / 2) < 2 * self.slack
        )
        with np.errstate(over="ignore"):
            spreads: Floats = np.where(tipped, 0, outside) / np.maximum(high - low, NOTHING)
        return spreads


class Fit(NamedTuple):
    """For each number of an entry."""

    rounded: Flags
    """Some student of the pencil's could have written it."""
    exact: Floats
    """What the student who never rounds has."""
    zeroed: Flags
    """It is 0 even in significant figures, because an output or a slope was rounded first."""
    at_edge: Flags
    """Just outside the students' spread, where more students might yet reach it."""

    def explains(self, entry: Entry, unrounded: Floats) -> Flags:
        return self.rounded & (self.zeroed | ~entry.vanished(unrounded))


def allow_zeros(entries: list[Entry]) -> None:
    """Who writes changes and δs to a few decimals has a 0 for one that is too small for them.

    A sheet with nothing but zeros shows no such habit, and no working either.
    """
    small = [entry for entry in entries if entry.in_figures]
    digits = [digit for e in small for digit in e.last_digit[e.given & (e.values != 0)]]
    for entry in small if digits else ():
        # Later factors can make a number larger than the one that was rounded away.
        entry.negligible = 10 * min(digits)


@dataclass
class Comparison:
    """A pencil's reader. The pencil goes on from the sheet's own numbers before `trusted`."""

    entries: list[Entry]
    trusted: Stage
    notation: Notation | None = None
    fits: dict[Entry, Fit] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._at: dict[tuple[int, int, str], list[Entry]] = {}
        for entry in self.entries:
            answer = entry.answer
            self._at.setdefault((answer.step, answer.layer, answer.quantity), []).append(entry)

    def __call__(self, pencil: Pencil, layer: int, quantity: Quantity, values: Floats) -> Floats:
        entries = self._at.get((pencil.step, layer, quantity))
        if not entries:
            return values
        shown = self.notation(quantity, values) if self.notation else values
        rounding, paths = pencil.rounded, [pencil.path == path for path in np.unique(pencil.path)]
        for entry in entries:
            each = np.array([entry.beyond(shown[on], rounding.keeps_figures[on]) for on in paths])
            allowed = np.array([_widening(on.sum()) for on in paths])[:, None, None]
            nearest = np.fmin.reduce(each)
            self.fits[entry] = Fit(
                rounded=np.fmin.reduce(each - allowed) <= 0,
                exact=shown[0],
                zeroed=(shown[rounding.writes_figures] == 0).any(axis=0),
                at_edge=(nearest > 0) & (nearest < 1),
            )
        trusts = entries[0].stage < self.trusted and not self.notation
        return _taken_over(entries[0], values, pencil) if trusts else values


def _taken_over(entry: Entry, values: Floats, pencil: Pencil) -> Floats:
    """Some go on from the number as written; others from digits that they did not write."""
    draw = pencil.rounded.draw
    keeps_digits = draw(values) < 0.6
    keeps_digits[0] = True
    has_digits = has_more_digits(values[0], entry.decimals)
    unwritten = (2 * draw(values, each=True) - 1) * entry.slack * has_digits * (entry.values != 0)
    unwritten[0] = 0
    own = np.where(entry.near(values), values, entry.values + unwritten)
    return np.where(entry.given, np.where(keeps_digits, own, entry.values), values)
