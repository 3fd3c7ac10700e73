"""Which columns are inputs, and which are targets."""

from typing import NamedTuple

import numpy as np

from neurostep.tables.choices import Choices
from neurostep.tables.sheet import Column, Sheet
from neurostep_engine import Refusal


class Roles(NamedTuple):
    inputs: list[Column]
    targets: list[Column]


def _pick(sheet: Sheet, wanted: list[str], field: str) -> list[Column]:
    known = {str(column.position): column for column in sheet.columns}
    known |= {column.name: column for column in sheet.columns}
    # For when a column is itself called 3.
    known |= {f"#{column.position}": column for column in sheet.columns}
    wanted = [name for text in wanted for name in ([text] if text in known else text.split(","))]
    for name in wanted:
        if name and name not in known:
            names = ", ".join(column.name for column in sheet.columns)
            raise Refusal("table_no_column", field, given=name[:80], known=names[:300])
    return list(dict.fromkeys(known[name] for name in wanted if name))


def _counts_rows(column: Column, sheet: Sheet) -> bool:
    """The nameless first column that pandas and R write."""
    nameless = sheet.header and column is sheet.columns[0] and not column.named
    return bool(nameless and (np.diff(column.numbers) == 1).all())


def choose_roles(sheet: Sheet, choices: Choices) -> Roles:
    targets = sheet.columns[-1:]
    if choices.targets is not None:
        targets = _pick(sheet, choices.targets, "targets")
    if choices.inputs is None:
        free = (column for column in sheet.columns if column not in targets)
        return Roles([column for column in free if not _counts_rows(column, sheet)], targets)
    inputs = _pick(sheet, choices.inputs, "inputs")
    for column in inputs:
        if column in targets:
            raise Refusal("table_both_roles", "inputs", name=column.name)
    return Roles(inputs, targets)
