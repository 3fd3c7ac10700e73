"""A file's cells as text, before anything is made of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from neurostep.tables.limits import MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, too_large


class Row(NamedTuple):
    number: int
    """From 1, as a spreadsheet shows it."""
    cells: list[str]
    """Up to the last one that is filled."""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    separator: str | None = None
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None


def filled_rows(lines: Iterable[Iterable[str]]) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, 1):
        cells = list(map(str.strip, line))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
            # The exact limits apply later, once titles and empty margins are known.
            if len(rows) > MAX_ROWS + MAX_TITLE_ROWS or len(cells) > 2 * MAX_COLUMNS:
                raise too_large()
    return rows
