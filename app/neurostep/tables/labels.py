"""Cells that name classes."""

import unicodedata
from collections import Counter
from collections.abc import Sequence


def label_of(cell: str) -> str:
    """One spelling for accents, full-width letters and spaces."""
    return " ".join(unicodedata.normalize("NFKC", cell).replace("\0", "").split())


def misspellings(cells: Sequence[str]) -> dict[str, str]:
    """Cells that differ from a commoner one only in case or a full stop, each with that one."""
    usual: dict[str, str] = {}
    found = {}
    for cell, _ in Counter(cells).most_common():
        label = label_of(cell)
        # Short labels such as A and a, or Aa and aa, are meant to differ.
        if len(label) > 2 and usual.setdefault(key := label.casefold().rstrip("."), label) != label:
            found[cell] = usual[key]
    return found
