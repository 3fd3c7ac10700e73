"""Work that can wait takes turns in the event loop's idle moments, so that commands stay quick."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

# A round of the event loop that is quicker than this had nothing to do.
_IDLE_ROUND_SECONDS = 0.0001
# Nobody waits longer than this for the caller ahead, or for an idle round.
_PATIENCE_SECONDS = 0.01


class Lulls:
    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._last_turn_over = asyncio.Event()
        self._last_turn_over.set()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._queue:
            await self._last_turn_over.wait()
            await _idle_round()
            over = self._last_turn_over = asyncio.Event()
        overrun = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, over.set)
        try:
            yield
        finally:
            overrun.cancel()
            over.set()


async def _idle_round() -> None:
    latest = time.monotonic() + _PATIENCE_SECONDS
    while (began := time.monotonic()) < latest:
        await asyncio.sleep(0)
        if time.monotonic() - began < _IDLE_ROUND_SECONDS:
            return
