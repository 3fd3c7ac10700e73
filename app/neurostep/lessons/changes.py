"""Applies a prompt's changes to a document."""

from copy import deepcopy
from functools import reduce
from typing import Any

from neurostep.lessons.lesson import Action
from neurostep_engine import Refusal


def _key(holder: Any, name: str) -> Any:
    return int(name) if isinstance(holder, list) else name


def _merged(old: Any, new: Any) -> Any:
    """A table merges into a table, or by position into a list. Anything else replaces."""
    if not (isinstance(new, dict) and isinstance(old, dict | list)):
        return new
    for name, value in new.items():
        key = _key(old, name)
        old[key] = _merged(old[key] if isinstance(old, list) else old.get(key), value)
    return old


def changed(document: dict[str, Any], action: Action) -> dict[str, Any]:
    document = deepcopy(document)
    try:
        for path in action.remove:
            *parents, last = path.split(".")
            holder: Any = reduce(lambda part, name: part[_key(part, name)], parents, document)
            del holder[_key(holder, last)]
        _merged(document, deepcopy(action.changes))
    except (LookupError, TypeError, ValueError):
        raise Refusal("lesson_path") from None
    return document
