"""Where progress is drawn: under a notebook's cell, or on a terminal's stderr."""

import sys
from html import escape
from typing import Any, Protocol


class Screen(Protocol):
    def draw(self, text: str, share: float | None) -> None:
        """`share` is how much is done, from 0 to 1, if that is known."""

    def clear(self) -> None: ...


class _Cell:
    def __init__(self) -> None:
        self._handle, self._drawn = sys.modules["IPython.display"].DisplayHandle(), False

    def draw(self, text: str, share: float | None) -> None:
        value = "" if share is None else f' value="{share:.3f}"'
        bar = f'<progress{value} style="vertical-align: middle; margin-right: 1em"></progress>'
        show = self._handle.update if self._drawn else self._handle.display
        show({"text/html": bar + escape(text), "text/plain": text}, raw=True)
        self._drawn = True

    def clear(self) -> None:
        self._handle.update({"text/plain": ""}, raw=True)


class _Terminal:
    def __init__(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        self._bar = Progress(
            BarColumn(bar_width=16),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._bar.add_task("")

    def draw(self, text: str, share: float | None) -> None:
        [task] = self._bar.tasks
        task.description, task.completed, task.total = text, share or 0, share and 1
        self._bar.start()
        self._bar.refresh()

    def clear(self) -> None:
        self._bar.stop()


def screen_at_hand() -> type[Screen] | None:
    """None in a pipe or a log, where redrawing would be noise."""
    ipython: Any = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return _Cell
    return _Terminal if sys.stderr and sys.stderr.isatty() else None
