"""Runs the engine off the event loop, in short slices, so that callers take fair turns.

A request starts as quick. Once it has had its share of time, the rest of its work queues in a
lane, which leaves a core to the quick ones. Long turns have a lane apart from slices.
Work that is known to be brief stays on the event loop, since a thread would cost more than it.
"""

import asyncio
import math
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from neurostep.lulls import Lulls
from neurostep.settings import Settings
from neurostep_engine import Refusal
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.machine import AnyMachine
from neurostep_engine.timeline import SLICE_NANOSECONDS

Result = TypeVar("Result")
Abandoned = Callable[[], Awaitable[bool]]

_BRIEF_NANOSECONDS = 2_000_000
_QUICK_SECONDS = 0.03
# While nobody else has work, slices follow one another for this long without leaving their thread.
_UNBROKEN_SECONDS = 0.025
# Parsing and writing JSON hold up every thread, so after a long turn a lane rests.
_LONG_TURN_SECONDS, _REST_SECONDS = 0.05, 0.15
# It does so only if a quick caller was served this recently.
_COMPANY_SECONDS = 2.0
_PLAYERS_AT_ONCE = 3


@dataclass
class Account:
    """The processor time that one request or command has had."""

    seconds: float = 0.0
    last_turn: float = 0.0

    @property
    def is_slow(self) -> bool:
        return self.seconds >= _QUICK_SECONDS

    def mark_slow(self) -> None:
        self.seconds += _QUICK_SECONDS

    def expect_long_turn(self) -> None:
        self.mark_slow()
        self.last_turn = math.inf


_account: ContextVar[Account] = ContextVar("account")


class Workers:
    def __init__(self, settings: Settings) -> None:
        cores = os.cpu_count() or 1
        self._pool = ThreadPoolExecutor(cores + 2, thread_name_prefix="engine")
        self._slice_lane = asyncio.Semaphore(max(1, cores - 1))
        self._long_lane, self._turnstile = asyncio.Semaphore(), asyncio.Semaphore(_PLAYERS_AT_ONCE)
        self._settings, self._budget = settings, int(settings.max_work_seconds * 1e9)
        self._last_quick_at = -_COMPANY_SECONDS
        self._jobs, self.lulls = 0, Lulls()
        self.large_imports = asyncio.Lock()
        """Held while reading a file that takes a great deal of memory."""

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

    async def wait_for_turn(self) -> None:
        """Count what the caller does on the event loop, up to its next wait, as a long turn."""
        await self._long_lane.acquire()
        began = time.thread_time()
        asyncio.get_running_loop().call_soon(
            lambda: self._leave(self._long_lane, time.thread_time() - began)
        )

    async def wait_to_play(self) -> None:
        """Lets few players into each round of the event loop, since a command needs many rounds."""
        await self._turnstile.acquire()
        asyncio.get_running_loop().call_soon(self._turnstile.release)

    def _leave(self, lane: asyncio.Semaphore, turn: float) -> None:
        if turn > _LONG_TURN_SECONDS and time.monotonic() - self._last_quick_at < _COMPANY_SECONDS:
            asyncio.get_running_loop().call_later(_REST_SECONDS, lane.release)
        else:
            lane.release()

    async def run(self, job: Callable[[], Result], cost: float = math.inf) -> Result:
        """`cost` is the nanoseconds that the job is expected to take."""
        if cost < _BRIEF_NANOSECONDS:
            return job()
        account = _account.get(Account())
        self._jobs += 1
        try:
            return await (self._in_lane if account.is_slow else self._in_thread)(job, account)
        finally:
            self._jobs -= 1

    async def _in_lane(self, job: Callable[[], Result], account: Account) -> Result:
        lane = self._long_lane if account.last_turn > _LONG_TURN_SECONDS else self._slice_lane
        await lane.acquire()
        try:
            return await self._in_thread(job, account)
        finally:
            self._leave(lane, account.last_turn)

    async def _in_thread(self, job: Callable[[], Result], account: Account) -> Result:
        def timed() -> Result:
            began = time.thread_time()
            try:
                return job()
            finally:
                account.last_turn = time.thread_time() - began
                account.seconds += account.last_turn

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
        self,
        machine: AnyMachine,
        slices: Iterator[None],
        field: str,
        abandoned: Abandoned,
        cost: float = math.inf,
    ) -> None:
        """Run every slice, unless the caller leaves or the work goes over the limit."""
        self.admit(machine)
        spent = 0

        def take_turn() -> bool:
            """Whether slices remain."""
            nonlocal spent
            until = time.monotonic() + _UNBROKEN_SECONDS
            for _ in slices:
                spent += SLICE_NANOSECONDS
                if self._jobs > 1 or spent > self._budget or time.monotonic() > until:
                    return True
            return False

        while await self.run(take_turn, cost):
            if spent > self._budget:
                raise self._too_long(machine, field)
            if await abandoned():
                raise Refusal("caller_left")

    def _too_long(self, machine: AnyMachine, field: str) -> Refusal:
        return Refusal("too_much_work", field, limit=self._budget // machine.step_cost)

    def close(self) -> None:
        self._pool.shutdown()
