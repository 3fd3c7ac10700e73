"""Follows numba during the library's calls, to announce a compile and to stop one safely."""

from collections.abc import Callable

from numba.core import event

from neurostep.local.interrupts import interrupts
from neurostep.local.waiting import current


class _Listener(event.Listener):
    def __init__(self, start: Callable[[], None], end: Callable[[], None] = lambda: None) -> None:
        self._start, self._end = start, end

    def on_start(self, _: event.Event) -> None:
        if current.get():
            self._start()

    def on_end(self, _: event.Event) -> None:
        if current.get():
            self._end()


def _announce() -> None:
    if wait := current.get():
        wait.note_compiling()


def follow_compiles() -> None:
    # This event comes only when the disk cache lacks a function.
    event.register("numba:compile", _Listener(_announce))
    # An interrupt inside one of LLVM's callbacks is lost, and the compile then fails.
    event.register("numba:compiler_lock", _Listener(interrupts.hold, interrupts.release))
    event.register("numba:run_pass", _Listener(interrupts.deliver))
