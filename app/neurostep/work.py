"""Runs the engine off the event loop, in short slices, so that callers take fair turns."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from neurostep_engine import Refusal
from neurostep_engine.machine import AnyMachine
from neurostep_engine.timeline import SLICE_NANOSECONDS

Result = TypeVar("Result")
Abandoned = Callable[[], Awaitable[bool]]


class Workers:
    def __init__(self, max_work_seconds: float) -> None:
        # More threads than cores only add latency.
        self._pool = ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="engine")
        self._budget = int(max_work_seconds * 1e9)

    async def run(self, job: Callable[[], Result]) -> Result:
        future = asyncio.get_running_loop().run_in_executor(self._pool, job)
        try:
            return await asyncio.shield(future)
        except asyncio.CancelledError:
            # The caller's lock must outlast the thread that is using what it guards.
            await asyncio.wait([future])
            raise

    def admit(self, machine: AnyMachine, cost: int, field: str) -> None:
        """Refuse at once the work that is sure to be over the limit."""
        if cost > self._budget and not machine.may_end_early:
            raise self._too_long(machine, field)

    async def drain(
        self, machine: AnyMachine, slices: Iterator[None], field: str, abandoned: Abandoned
    ) -> None:
        """Run every slice, unless the caller leaves or the work goes over the limit."""
        spent = 0
        while await self.run(lambda: next(slices, True)) is None:
            spent += SLICE_NANOSECONDS
            if spent > self._budget:
                raise self._too_long(machine, field)
            if await abandoned():
                raise Refusal("caller_left")

    def _too_long(self, machine: AnyMachine, field: str) -> Refusal:
        return Refusal("too_much_work", field, limit=self._budget // machine.step_cost)

    def close(self) -> None:
        self._pool.shutdown()
