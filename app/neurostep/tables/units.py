"""Measurements that have their unit in every cell, such as 5.1 cm and $1,200."""

import re

from neurostep.tables.cells import is_missing, is_number

# A target of whole numbers is taken for classes if it has no more values than this.
FEW_VALUES = 12
_AMOUNT = re.compile(
    r"([$€£¥￥]?) ?([+−-]?[0-9][0-9.,]*)\s?((?:[^\W\d_]|[°℃℉㎡€£$])[^\d\s]{0,7}[23]?)?"
)


def without_unit(cells: list[str]) -> list[str]:
    """The bare numbers if all have the same unit; otherwise the cells as they are.

    A few whole numbers that repeat, such as 1类 and 2类, are left as the names of classes.
    """
    first = next((cell for cell in cells if not is_missing(cell)), "")
    if is_number(first) or not (model := _AMOUNT.fullmatch(first)):
        return cells
    bare = {}
    for cell in set(cells):
        if not is_missing(cell):
            match = _AMOUNT.fullmatch(cell)
            if not match or match.group(1, 3) != model.group(1, 3):
                return cells
            bare[cell] = match[2]
    few = len(bare) <= max(2, min(FEW_VALUES, len(cells) / 2))
    if few and all(map(str.isdigit, bare.values())):
        return cells
    return [bare.get(cell, cell) for cell in cells]
