"""The leaves of an expression: named numbers, and blocks of them."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from neurostep.explanations.algebra import (
    Expression,
    Operation,
    Printed,
    Rank,
    Style,
    Value,
    printed_number,
)
from neurostep.explanations.digits import in_full, rounded
from neurostep_engine.numerics.compiler import Floats

# A setting with at most this many digits was typed, and is never rounded.
_TYPED_DIGITS = 6
_LINKED_NUMBER = re.compile(r"\\htmlData\{spot=[^}]*\}\{((?:[^{}]+|\{[^}]*\})*+)\}")


@dataclass(frozen=True, eq=False)
class Quantity(Expression):
    """A window on an array. What is written through it shows in every later equation."""

    symbol: str
    store: Floats
    rows: Sequence[int] = (0,)
    columns: Sequence[int] = (0,)
    transposed: bool = False
    spot: Callable[[int, int], str] | None = None
    """Names the neuron or link that a cell belongs to."""
    is_setting: bool = False
    unlike: Floats | None = None
    """Values, shaped like the store, that its own must not be rounded onto."""

    @property
    def is_matrix(self) -> bool:
        return len(self.rows) * len(self.columns) > 1

    @property
    def is_coefficient(self) -> bool:
        return self.is_setting

    @cached_property
    def cells(self) -> list[list[tuple[int, int]]]:
        if self.transposed:
            return [[(row, column) for row in self.rows] for column in self.columns]
        return [[(row, column) for column in self.columns] for row in self.rows]

    @property
    def number(self) -> float:
        return float(self.store[self._first])

    @property
    def _first(self) -> tuple[int, int]:
        return self.rows[0], self.columns[0]

    def transpose(self) -> "Quantity":
        if not self.is_matrix:
            return self
        base = f"({self.symbol})" if "^" in self.symbol else self.symbol
        return replace(self, symbol=base + r"^{\mathsf{T}}", transposed=not self.transposed)

    def named(self, symbol: str) -> "Quantity":
        return replace(self, symbol=symbol)

    def digits(self, cell: tuple[int, int], decimals: int | None) -> Decimal:
        value = float(self.store[cell])
        if decimals is None:
            return Decimal(repr(value))
        if self.is_setting and len(in_full(value).as_tuple().digits) <= _TYPED_DIGITS:
            return in_full(value)
        return rounded(value, decimals, None if self.unlike is None else self.unlike[cell])

    def value(self, decimals: int | None) -> Value:
        if not self.is_matrix:
            return self.digits(self._first, decimals)
        grid = [[self.digits(cell, decimals) for cell in line] for line in self.cells]
        return np.array(grid, dtype=object)

    def write(self, value: Value) -> None:
        if not self.is_matrix:
            self.store[self._first] = value
            return
        cells = (cell for line in self.cells for cell in line)
        numbers = np.broadcast_to(value, (len(self.cells), len(self.cells[0]))).flat
        for cell, number in zip(cells, numbers, strict=True):
            self.store[cell] = number

    def _printed_cell(self, cell: tuple[int, int], style: Style) -> Printed:
        printed = printed_number(self.digits(cell, style.decimals))
        if style.linked and self.spot and (spot := self.spot(*cell)):
            return Printed(rf"\htmlData{{spot={spot}}}{{{printed.tex}}}", printed.rank)
        return printed

    def printed(self, style: Style) -> Printed:
        if style.decimals is None:
            return Printed(self.symbol, Rank.ATOM)
        if not self.is_matrix:
            return self._printed_cell(self._first, style)
        grid = [[self._printed_cell(cell, style) for cell in line] for line in self.cells]
        body = r" \\ ".join(" & ".join(cell.tex for cell in line) for line in grid)
        return Printed(rf"\begin{{bmatrix}}{body}\end{{bmatrix}}", Rank.ATOM)


def unlinked(tex: str) -> str:
    """As it would have been printed without links, which is quicker than printing it again."""
    return _LINKED_NUMBER.sub(lambda found: found[1], tex)


def scalar(symbol: str, value: float = 0.0) -> Quantity:
    return Quantity(symbol, np.array([[value]], dtype=np.float64))


def setting(symbol: str, value: float) -> Quantity:
    return replace(scalar(symbol, value), is_setting=True)


def matrix_product(left: Quantity, right: Quantity) -> Expression:
    if not (left.is_matrix and right.is_matrix):
        return left * right
    single = len(left.cells) == 1 and len(right.cells[0]) == 1
    return Operation(r"#0\,#1", operator.matmul, (left, right), Rank.PRODUCT, single)
