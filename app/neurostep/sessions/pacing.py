"""When a playing session takes its next steps, and when its client gets a frame."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from neurostep.figures.layered import CROWDED, MOVING, Detail

RECEIPTS = "neurostep.receipts"
# Frames that a client may have left unread before it stops getting more.
WINDOW = 4
# All players share about this many frames a second.
_FRAME_BUDGET, _FEWEST_FRAMES, _MOST_FRAMES = 1600, 16, 64
_FEW_PLAYERS = 8


@dataclass
class Receipts:
    """The serial number of the last frame that the client has read."""

    request: Callable[[int], None] = lambda serial: None
    seen: int = 0


def frame_interval(players: int) -> float:
    return 1 / min(max(_FRAME_BUDGET / max(players, 1), _FEWEST_FRAMES), _MOST_FRAMES)


def playing_detail(players: int) -> Detail:
    return MOVING if players <= _FEW_PLAYERS else CROWDED


class Metronome:
    """Counts out steps at a speed; None is as fast as possible."""

    def __init__(self, steps_per_second: float | None) -> None:
        self._speed = steps_per_second
        self._next_step_at = time.monotonic()
        self.is_behind = True
        """Whether more steps were due than were last taken."""

    def take(self, most: int) -> int:
        """The steps that are due now, up to `most`."""
        if self._speed is None:
            return most
        now = time.monotonic()
        # After a stall, carry on at the chosen speed and do not rush to catch up.
        self._next_step_at = max(self._next_step_at, now - 0.25)
        due = max(math.floor((now - self._next_step_at) * self._speed) + 1, 0)
        steps, self.is_behind = min(due, most), due > most
        self._next_step_at += steps / self._speed
        return steps

    def rest(self) -> float:
        """Seconds until another step is due."""
        return 0.0 if self._speed is None else max(self._next_step_at - time.monotonic(), 0.0)
