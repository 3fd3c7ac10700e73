"""One session in memory: a timeline kept in step with its row. REST and websockets share it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from neurostep.sessions.store import SessionStore, Stored
from neurostep.work import Abandoned, Workers
from neurostep_engine import Refusal, Timeline
from neurostep_engine.layered.trainer import Trainer

# A memo is saved when opening the session would otherwise replay for longer than this.
REPLAY_NANOSECONDS = 10_000_000
UNLOADED = -1


async def never() -> bool:
    return False


async def run_to(timeline: Timeline, step: int, workers: Workers, abandoned: Abandoned) -> None:
    workers.admit(timeline.machine, timeline.replay_cost(step), "step")
    await workers.drain(timeline.machine, timeline.seeking(step), "step", abandoned)


class Session:
    timeline: Timeline

    def __init__(self, key: str, store: SessionStore, workers: Workers) -> None:
        self.key, self._store, self._workers = key, store, workers
        self.lock = asyncio.Lock()
        self._version = UNLOADED
        self._saved_step = self._memo_step = 0
        self._revised = False
        self.followed = False
        """Whether it is in a live class."""

    def begin(self, timeline: Timeline) -> None:
        self.timeline, self._version = timeline, 0
        self._saved_step = self._memo_step = timeline.step

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Timeline]:
        """The timeline as the database has it. Leave its cursor where it is."""
        async with self.lock:
            await self._refresh()
            yield self.timeline

    @asynccontextmanager
    async def visiting(self, step: int, abandoned: Abandoned = never) -> AsyncIterator[Timeline]:
        """The timeline at another step, to be moved at will. The cursor returns afterwards."""
        async with self.reading() as timeline:
            home = timeline.machine.snapshot()
            try:
                await self.seek(step, abandoned)
                yield timeline
            finally:
                timeline.machine.restore(home)

    @asynccontextmanager
    async def writing(self, action: Callable[[], Awaitable[None]]) -> AsyncIterator[Timeline]:
        """Act and save; if another process wrote meanwhile, act again on what it wrote."""
        async with self.lock:
            while True:
                await self._refresh()
                timeline, revised = self.timeline, self._revised
                snapshot = timeline.machine.snapshot()
                try:
                    await action()
                    if await self._save():
                        break
                except BaseException:
                    self.timeline, self._revised = timeline, revised
                    timeline.machine.restore(snapshot)
                    raise
            yield self.timeline

    async def step(self, count: int, abandoned: Abandoned = never) -> None:
        await self.seek(self.timeline.step + count, abandoned)

    async def revise(
        self, changes: Mapping[str, Any], step: int, abandoned: Abandoned = never
    ) -> None:
        """Replace some of the document's top-level keys, or all if `changes` names a model."""
        kept = {} if "model" in changes else dict(self.timeline.experiment)
        self.timeline = await self._workers.run(lambda: self.timeline.revised({**kept, **changes}))
        self._revised = True
        await self.seek(step, abandoned)

    async def find_mistake(self, abandoned: Abandoned = never) -> None:
        """Go to the next step whose output is wrong, or stay if none is near."""
        timeline, machine = self.timeline, self.timeline.machine
        if not (isinstance(machine, Trainer) and machine.supervised):
            raise Refusal("no_mistakes")
        snapshot = machine.snapshot()

        def search() -> Iterator[None]:
            while machine.status == "ready":
                machine.advance(timeline.slice_steps, halt_on_mistake=True)
                if machine.memory.progress["mistaken"]:
                    return
                yield

        await self._workers.drain(machine, search(), "stop", abandoned)
        found = machine.step
        # The search skipped the curve and the checkpoints, so go over that ground again.
        machine.restore(snapshot)
        await self.seek(found, abandoned)

    async def seek(self, step: int, abandoned: Abandoned = never) -> None:
        await run_to(self.timeline, step, self._workers, abandoned)

    async def _refresh(self) -> None:
        stored, self.followed = await self._store.load_if_newer(self.key, self._version)
        if stored:
            self._version = UNLOADED
            self.timeline, self._memo_step = await self._workers.run(lambda: _reopen(stored))
            await self.seek(stored.step)
            self._version, self._saved_step, self._revised = stored.version, stored.step, False

    async def _save(self) -> bool:
        timeline = self.timeline
        if timeline.step == self._saved_step and not self._revised:
            return True
        values: dict[str, Any] = {"step": timeline.step}
        memo_step = 0 if self._revised else self._memo_step
        replay = timeline.step - (memo_step if memo_step <= timeline.step else 0)
        if replay * timeline.machine.step_cost > REPLAY_NANOSECONDS:
            values["memo"], memo_step = await self._workers.run(timeline.memo), timeline.step
        elif self._revised:
            values["memo"] = None
        document = timeline.experiment if self._revised else None
        # If a write lands though it seems to fail, the next refresh finds its version.
        if not await self._store.swap(self.key, self._version, values, document):
            return False
        self._version, self._revised = self._version + 1, False
        self._saved_step, self._memo_step = timeline.step, memo_step
        return True


def _reopen(stored: Stored) -> tuple[Timeline, int]:
    timeline = Timeline(stored.experiment)
    return timeline, timeline.recall(stored.memo) if stored.memo else 0
