"""A file's cells as text, before anything is made of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from neurostep.tables.limits import MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, too_large
from neurostep_engine.studies.pacing import Work

CELLS_IN_A_SLICE = 20_000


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


def filled_rows(lines: Iterable[Iterable[str]], count: int) -> Work[list[Row]]:
    """`count` is about how many lines there are."""
    rows, unpaused = [], 0
    for number, line in enumerate(lines, 1):
        cells = list(map(str.strip, line))
        if (unpaused := unpaused + len(cells) + 1) > CELLS_IN_A_SLICE:
            unpaused = 0
            yield min(number / count, 1)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
            # The exact limits apply later, once titles and empty margins are known.
            if len(rows) > MAX_ROWS + MAX_TITLE_ROWS or len(cells) > 2 * MAX_COLUMNS:
                raise too_large()
    return rows
