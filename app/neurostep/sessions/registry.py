"""The sessions that this process has in memory. Any of them can be reloaded from its row."""

from collections import OrderedDict
from weakref import WeakValueDictionary

from neurostep.sessions.mirror import PREFIX, Mirror
from neurostep.sessions.session import Session
from neurostep.sessions.store import SessionStore
from neurostep.work import Workers
from neurostep_engine import Experiment, Timeline


class Sessions:
    def __init__(self, store: SessionStore, workers: Workers, capacity: int) -> None:
        self.store, self._workers, self._capacity = store, workers, capacity
        self._in_use: WeakValueDictionary[str, Session] = WeakValueDictionary()
        self._recent: OrderedDict[str, Session] = OrderedDict()
        self.players = 0

    def get(self, key: str) -> Session:
        """Whether it exists is found out on first use."""
        kind = Mirror if key.startswith(PREFIX) else Session
        session = self._in_use.setdefault(key, kind(key, self.store, self._workers))
        self._recent[key] = session
        self._recent.move_to_end(key)
        if len(self._recent) > self._capacity:
            self._recent.popitem(last=False)
        return session

    def new_mirror(self, live_key: str) -> Mirror:
        return Mirror(PREFIX + live_key, self.store, self._workers)

    async def create(self, experiment: Experiment) -> Session:
        return await self.adopt(await self._workers.run(lambda: Timeline(experiment)))

    async def adopt(self, timeline: Timeline) -> Session:
        """A new session that carries on from a timeline's cursor."""
        memo = await self._workers.run(timeline.memo) if timeline.step else None
        session = self.get(await self.store.create(timeline.experiment, timeline.step, memo))
        session.begin(timeline)
        return session

    async def delete(self, key: str) -> None:
        await self.store.delete(key)
        self._recent.pop(key, None)
