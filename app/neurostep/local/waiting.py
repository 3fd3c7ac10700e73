"""Tells a caller what is going on, once a call has lasted long enough to wonder."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from threading import Event, Thread

from neurostep.local.screens import Screen, screen_at_hand
from neurostep.wording import Language, say

_PATIENCE_SECONDS, _REDRAW_SECONDS = 0.7, 0.2
# A goal this far away only means "to the end", wherever that is.
_ENDLESS = 10**15


class Wait:
    """The work only notes where it is. A thread does the drawing, so no long call delays that."""

    def __init__(self, language: Language) -> None:
        self._language, self._begun, self._over = language, time.monotonic(), Event()
        self._place: tuple[int, int] | None = None
        self._compiling = self._warned = False
        self._drawer: Thread | None = None
        if screen := screen_at_hand():
            # A notebook knows a thread's cell by its context.
            self._drawer = Thread(target=copy_context().run, args=(self._draw, screen), daemon=True)
            self._drawer.start()

    def reach(self, step: int, goal: int) -> None:
        self._place, self._compiling = (step, goal), False

    def note_compiling(self) -> None:
        self._compiling = True
        if not (self._drawer or self._warned) and self._seconds > _PATIENCE_SECONDS:
            self._warned = True
            print(self._status()[0], file=sys.stderr)

    def end(self) -> None:
        self._over.set()
        if self._drawer:
            self._drawer.join()

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._begun

    def _status(self) -> tuple[str, float | None]:
        step, goal = self._place or (None, None)
        key, share = "working" if step is None else "step", None
        if self._compiling:
            key = "compiling"
        elif step and goal and goal < _ENDLESS:
            key, share = "step_of", min(step / goal, 1)
        values = {"step": step, "goal": goal, "seconds": self._seconds}
        return say(self._language, f"library.{key}", **values), share

    def _draw(self, kind: type[Screen]) -> None:
        if self._over.wait(_PATIENCE_SECONDS):
            return
        screen = kind()
        screen.draw(*self._status())
        while not self._over.wait(_REDRAW_SECONDS):
            screen.draw(*self._status())
        screen.clear()


current: ContextVar[Wait | None] = ContextVar("wait", default=None)


@contextmanager
def waiting(language: Language) -> Iterator[Wait]:
    """A call within another shares its line of progress."""
    if outer := current.get():
        yield outer
        return
    token = current.set(wait := Wait(language))
    try:
        yield wait
    finally:
        current.reset(token)
        wait.end()
