"""Makes Ctrl-C wait for a moment at which stopping is safe."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, local, main_thread


class _Interrupts(local):
    depth, pending = 0, False

    def _note(self, *_: object) -> None:
        self.pending = True

    def hold(self) -> None:
        self.depth += 1
        # A program's own handler is left alone.
        usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if usual and current_thread() is main_thread():
            signal.signal(signal.SIGINT, self._note)

    def release(self) -> None:
        self.depth -= 1
        mine = signal.getsignal(signal.SIGINT) == self._note
        if mine and not self.depth and current_thread() is main_thread():
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self.deliver()

    def deliver(self) -> None:
        if self.pending:
            self.pending = False
            raise KeyboardInterrupt

    @contextmanager
    def held(self) -> Iterator[None]:
        self.hold()
        try:
            yield
        finally:
            self.release()


interrupts = _Interrupts()
