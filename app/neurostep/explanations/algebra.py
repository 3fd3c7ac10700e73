"""Expressions that print as TeX, in symbols or in numbers, and evaluate as a calculator does."""

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from neurostep.explanations.digits import as_tex, in_full

Value: TypeAlias = Any
"""A Decimal, or a matrix of them."""
_TALL = re.compile(r"\\(begin|frac|underbrace)")


class Rank(IntEnum):
    """How tightly printed text holds together, and so where it needs brackets."""

    SUM = 0
    SIGNED = 1
    PRODUCT = 2
    NUMBER = 3
    ATOM = 4


class Style(NamedTuple):
    decimals: int | None = None
    """None prints symbols."""
    linked: bool = False
    """Whether each number says which neuron or link it belongs to."""


class Printed(NamedTuple):
    tex: str
    rank: Rank

    def at_least(self, rank: Rank) -> str:
        if self.rank >= rank:
            return self.tex
        return rf"\left({self.tex}\right)" if _TALL.search(self.tex) else f"({self.tex})"


def printed_number(number: Decimal) -> Printed:
    tex = as_tex(number)
    return Printed(tex, Rank.SIGNED if number < 0 else Rank.PRODUCT if "^" in tex else Rank.NUMBER)


class Expression(ABC):
    @property
    def is_matrix(self) -> bool:
        return False

    @property
    def is_coefficient(self) -> bool:
        """Whether it goes without brackets at the head of a product."""
        return False

    @abstractmethod
    def printed(self, style: Style) -> Printed: ...

    @abstractmethod
    def value(self, decimals: int | None) -> Value:
        """From the operands as printed to so many decimals; with None, from all their digits."""

    def __add__(self, other: "Expression") -> "Expression":
        return Sum((*_terms(self), (1, other)))

    def __sub__(self, other: "Expression") -> "Expression":
        return Sum((*_terms(self), (-1, other)))

    def __neg__(self) -> "Expression":
        return Sum(((-1, self),))

    def __mul__(self, other: "Expression") -> "Expression":
        if len(_terms(other)) == 1 and _terms(other)[0][0] < 0:
            return -(self * _terms(other)[0][1])
        return Product((*_factors(self), *_factors(other)))

    def __truediv__(self, other: "Expression") -> "Expression":
        if self.is_matrix and not other.is_matrix:
            return ONE / other * self
        return Operation(r"\frac{#0}{#1}", operator.truediv, (self, other), Rank.NUMBER)

    def __pow__(self, power: int) -> "Expression":
        return Power(self, power)


@dataclass(frozen=True)
class Constant(Expression):
    number: float

    @property
    def is_coefficient(self) -> bool:
        return True

    def printed(self, style: Style) -> Printed:
        return printed_number(in_full(self.number))

    def value(self, decimals: int | None) -> Value:
        return in_full(self.number)


@dataclass(frozen=True)
class Sum(Expression):
    terms: tuple[tuple[int, Expression], ...]
    """Each with its sign."""

    @property
    def is_matrix(self) -> bool:
        return any(term.is_matrix for _, term in self.terms)

    def printed(self, style: Style) -> Printed:
        pieces: list[str] = []
        for sign, term in self.terms:
            leads = sign > 0 and not pieces
            text = term.printed(style).at_least(Rank.SUM if leads else Rank.PRODUCT)
            pieces.append(text if leads else f"{'+' if sign > 0 else '-'} {text}")
        return Printed(" ".join(pieces), Rank.SUM)

    def value(self, decimals: int | None) -> Value:
        return sum(sign * term.value(decimals) for sign, term in self.terms)


@dataclass(frozen=True)
class Product(Expression):
    """Matrices multiply element by element."""

    factors: tuple[Expression, ...]

    @property
    def is_matrix(self) -> bool:
        return any(factor.is_matrix for factor in self.factors)

    def printed(self, style: Style) -> Printed:
        matrices = [factor.is_matrix for factor in self.factors]
        elementwise = sum(matrices) > 1
        tex, after_matrix = "", False
        for factor, is_matrix in zip(self.factors, matrices, strict=True):
            printed, needed = factor.printed(style), Rank.ATOM
            if is_matrix and not elementwise:
                needed = Rank.PRODUCT
            elif not tex and factor.is_coefficient:
                needed = Rank.NUMBER
            gap = r"\," if tex and style.decimals is None else ""
            tex += r" \odot " if after_matrix and is_matrix else gap
            tex += printed.at_least(needed)
            after_matrix |= is_matrix
        return Printed(tex, Rank.PRODUCT)

    def value(self, decimals: int | None) -> Value:
        return reduce(operator.mul, (factor.value(decimals) for factor in self.factors))


@dataclass(frozen=True)
class Power(Expression):
    base: Expression
    power: int

    @property
    def is_matrix(self) -> bool:
        return self.base.is_matrix

    def printed(self, style: Style) -> Printed:
        base = self.base.printed(style)
        base = base._replace(rank=Rank.SUM) if "^" in base.tex else base
        power = rf"\odot {self.power}" if self.is_matrix else self.power
        rank = Rank.NUMBER if base.rank == Rank.NUMBER else Rank.ATOM
        return Printed(f"{base.at_least(Rank.NUMBER)}^{{{power}}}", rank)

    def value(self, decimals: int | None) -> Value:
        return self.base.value(decimals) ** self.power


@dataclass(frozen=True)
class Operation(Expression):
    template: str
    """TeX in which #0, #1 and #2 stand for the operands."""
    function: Callable[..., Value]
    operands: tuple[Expression, ...]
    rank: Rank = Rank.ATOM
    scalar: bool = False
    """Whether it makes one number of matrices."""

    @property
    def is_matrix(self) -> bool:
        return not self.scalar and any(operand.is_matrix for operand in self.operands)

    @property
    def is_coefficient(self) -> bool:
        return True

    def printed(self, style: Style) -> Printed:
        tex = self.template
        for index, operand in enumerate(self.operands):
            tex = tex.replace(f"#{index}", operand.printed(style).tex)
        return Printed(tex, self.rank)

    def value(self, decimals: int | None) -> Value:
        result = self.function(*(operand.value(decimals) for operand in self.operands))
        return result.item() if self.scalar else result


@dataclass(frozen=True)
class Abbreviated(Expression):
    """An expression whose symbols have a shorter form, such as a Σ."""

    symbols: str
    whole: Expression

    def printed(self, style: Style) -> Printed:
        if style.decimals is None:
            return Printed(self.symbols, Rank.SUM)
        return self.whole.printed(style)

    def value(self, decimals: int | None) -> Value:
        return self.whole.value(decimals)


ZERO, ONE, TWO = Constant(0), Constant(1), Constant(2)
HALF = Operation(r"\tfrac{1}{2}", lambda: Decimal("0.5"), (), Rank.NUMBER)


def _terms(expression: Expression) -> tuple[tuple[int, Expression], ...]:
    return expression.terms if isinstance(expression, Sum) else ((1, expression),)


def _factors(expression: Expression) -> tuple[Expression, ...]:
    return expression.factors if isinstance(expression, Product) else (expression,)


def total(terms: Sequence[Expression]) -> Expression:
    return terms[0] if len(terms) == 1 else Sum(tuple((1, term) for term in terms))


def call(name: str, function: Callable[..., Value], *operands: Expression) -> Expression:
    """A named function, applied element by element."""
    slots = ", ".join(f"#{index}" for index in range(len(operands)))
    tall = any(operand.is_matrix or isinstance(operand, Operation) for operand in operands)
    template = rf"{name}\left({slots}\right)" if tall else f"{name}({slots})"
    return Operation(template, np.frompyfunc(function, len(operands), 1), operands)


def exp(power: Expression) -> Expression:
    return Operation("e^{#0}", np.exp, (power,), Rank.NUMBER)


def root(square: Expression) -> Expression:
    return Operation(r"\sqrt{#0}", np.sqrt, (square,), Rank.NUMBER)


def clip(inner: Expression, low: Expression, high: Expression) -> Expression:
    return call(r"\min", min, call(r"\max", max, inner, low), high)
