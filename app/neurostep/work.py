"""Runs the engine off the event loop, in short slices, so that callers take fair turns.

A request starts as quick. Once it has had its share of time, the rest of its work queues in a
slow lane, which leaves a core and most of the interpreter to the quick ones.
"""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from neurostep.settings import Settings
from neurostep_engine import Refusal
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.machine import AnyMachine
from neurostep_engine.timeline import SLICE_NANOSECONDS

Result = TypeVar("Result")
Abandoned = Callable[[], Awaitable[bool]]

_QUICK_SECONDS = 0.03
# Parsing and writing JSON hold up every thread, so after a long turn the slow lane rests.
_LONG_TURN_SECONDS, _REST_PER_SECOND, _LONGEST_REST, _COMPANY_SECONDS = 0.08, 2, 1.0, 2.0


@dataclass
class Account:
    """The processor time that one request or command has had."""

    seconds: float = 0.0

    @property
    def is_slow(self) -> bool:
        return self.seconds >= _QUICK_SECONDS

    def mark_slow(self) -> None:
        self.seconds += _QUICK_SECONDS


_account: ContextVar[Account] = ContextVar("account")


class Workers:
    def __init__(self, settings: Settings) -> None:
        cores = os.cpu_count() or 1
        self._pool = ThreadPoolExecutor(cores + 2, thread_name_prefix="engine")
        self._slow_lane = asyncio.Semaphore(max(1, cores - 1))
        self._settings, self._budget = settings, int(settings.max_work_seconds * 1e9)
        self._last_quick_at = -_COMPANY_SECONDS

    @contextmanager
    def account(self) -> Iterator[Account]:
        """The work inside counts as one caller's."""
        token = _account.set(account := Account())
        try:
            yield account
        finally:
            _account.reset(token)
            if not account.is_slow:
                self._last_quick_at = time.monotonic()

    @asynccontextmanager
    async def _slow_turn(self) -> AsyncIterator[None]:
        await self._slow_lane.acquire()
        began = time.monotonic()
        try:
            yield
        finally:
            self._end_turn(began)

    async def wait_for_turn(self) -> None:
        """Count what the caller does on the event loop, up to its next wait, as a slow turn."""
        await self._slow_lane.acquire()
        asyncio.get_running_loop().call_soon(self._end_turn, time.monotonic())

    def _end_turn(self, began: float) -> None:
        took = time.monotonic() - began
        if took > _LONG_TURN_SECONDS and began - self._last_quick_at < _COMPANY_SECONDS:
            rest = min(took * _REST_PER_SECOND, _LONGEST_REST)
            asyncio.get_running_loop().call_later(rest, self._slow_lane.release)
        else:
            self._slow_lane.release()

    async def run(self, job: Callable[[], Result]) -> Result:
        account = _account.get(Account())

        def timed() -> Result:
            began = time.thread_time()
            result = job()
            account.seconds += time.thread_time() - began
            return result

        async with self._slow_turn() if account.is_slow else nullcontext():
            future = asyncio.get_running_loop().run_in_executor(self._pool, timed)
            try:
                return await asyncio.shield(future)
            except asyncio.CancelledError:
                # The caller's lock must outlast the thread that is using what it guards.
                await asyncio.wait([future])
                raise

    def admit(self, machine: AnyMachine, cost: int = 0, field: str = "") -> None:
        """Refuse at once a model that is too large, or work that is sure to be over the limit."""
        if isinstance(machine, Trainer):
            weights, samples = machine.weight_count, len(machine.data.raw)
            if weights > (limit := self._settings.max_weights):
                raise Refusal("too_many_weights", "network.layers", given=weights, limit=limit)
            if samples > (limit := self._settings.max_samples):
                raise Refusal("over_sample_limit", "data", given=samples, limit=limit)
        if cost > self._budget and not machine.may_end_early:
            raise self._too_long(machine, field)

    async def drain(
        self, machine: AnyMachine, slices: Iterator[None], field: str, abandoned: Abandoned
    ) -> None:
        """Run every slice, unless the caller leaves or the work goes over the limit."""
        self.admit(machine)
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
