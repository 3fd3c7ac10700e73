"""Reads numbers as students write them, keeping how many decimals each was given to."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from neurostep_engine.marking.answers import Cell, Value
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.refusal import Refusal

EXACT = 15
_DECIMAL = r"[+-]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:e[+-]?\d{1,3})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?", re.IGNORECASE)
_PLAIN = str.maketrans("−–—―‐‑ー负負⁄÷。、&【】", "---------//.,,[]")
_SPELLINGS = (
    (r"[^\S\n]+", " "),
    (r"\\(?:begin|end)\{\w+\}|\\left|\\right|\$", ""),
    (r"^[^=]*=", ""),
    (r"\\\\", ";"),
    (r" ?[×x*·] ?10\^[({]?([+-]?\d+)(?:(?<=\d)\}|(?<=\([+-]\d)\)|(?<=\(\d)\))?", r"e\1"),
    (r" ?/ ?", "/"),
    (r"(^ ?|[,;(\[] ?)([+-]) ", r"\1\2"),
)
_TRANSPOSED = re.compile(r"(?<=[)\]]) ?\^?\{?(?:T|⊤|\\top|'|′)\}?\s*$")


class Written(NamedTuple):
    """One row per neuron. A blank is NaN."""

    values: Floats
    places: Floats


def _split(text: str) -> list[list[Cell]]:
    # Normalising would run 1½ together as 11/2, and 10⁻⁴ as 10-4.
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "+", text)
    text = re.sub(r"(?<=\d)[⁻⁺⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text).replace("——", "-").translate(_PLAIN)
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    text, transposed = _TRANSPOSED.subn("", text)
    lines = (re.findall(r"[^\s,]+", line) for line in re.split(r"[;\n()\[\]]", text))
    rows = [line for line in lines if line]
    turn = transposed and len({len(row) for row in rows}) == 1
    return [list(column) for column in zip(*rows, strict=True)] if turn else rows


def _number(cell: Cell, field: str) -> tuple[float, int]:
    if cell is None:
        return np.nan, EXACT
    match = _NUMBER.fullmatch(cell if isinstance(cell, str) else repr(cell).removesuffix(".0"))
    if match and (divisor := float(match[2] or 1)):
        value = float(match[1]) / divisor
        if abs(value) < 1e300:
            places = EXACT if match[2] else -int(Decimal(match[1]).as_tuple().exponent)
            return value, min(places, 300)
    raise Refusal("unreadable_number", field, text=str(cell)[:40])


def _row(cells: list[Cell]) -> list[Cell]:
    row: list[Cell] = []
    for cell in cells:
        parts = _split(cell) if isinstance(cell, str) else [[cell]]
        row += [part for line in parts for part in line] or [None]
    return row


def read(value: Value, shape: tuple[int, ...], field: str) -> Written:
    """A matrix may also come as one list, or with neurons as columns if its shape tells so."""
    if isinstance(value, str):
        rows = _split(value)
    else:
        items = value if isinstance(value, list) else [value]
        rows = [_row(item if isinstance(item, list) else [item]) for item in items]
    numbers = [_number(cell, field) for row in rows for cell in row]
    (neurons, width), widths = shape, {len(row) for row in rows}
    if all(np.isnan(number) for number, _ in numbers):
        return Written(np.full(shape, np.nan), np.full(shape, float(EXACT)))
    if len(numbers) == neurons * width:
        table = np.array(numbers).T
        if len(rows) == 1 or widths in ({1}, {width}):
            return Written(*table.reshape(2, neurons, width))
        if widths == {neurons}:
            return Written(*table.reshape(2, width, neurons).transpose(0, 2, 1))
    code = "answer_length" if width == 1 else "answer_shape"
    raise Refusal(code, field, given=len(numbers), neurons=neurons, inputs=width)
