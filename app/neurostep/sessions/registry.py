"""The sessions that this process has in memory. Any of them can be reloaded from its row."""

from collections import OrderedDict
from weakref import WeakValueDictionary

from neurostep.sessions.session import Session
from neurostep.sessions.store import SessionStore
from neurostep.work import Workers
from neurostep_engine import Experiment, Timeline


class Sessions:
    def __init__(self, store: SessionStore, workers: Workers, capacity: int) -> None:
        self._store, self._workers, self._capacity = store, workers, capacity
        self._in_use: WeakValueDictionary[str, Session] = WeakValueDictionary()
        self._recent: OrderedDict[str, Session] = OrderedDict()
        self.players = 0

    def get(self, key: str) -> Session:
        """Whether it exists is found out on first use."""
        session = self._in_use.setdefault(key, Session(key, self._store, self._workers))
        self._recent[key] = session
        self._recent.move_to_end(key)
        if len(self._recent) > self._capacity:
            self._recent.popitem(last=False)
        return session

    async def create(self, experiment: Experiment) -> Session:
        timeline = await self._workers.run(lambda: Timeline(experiment))
        session = self.get(await self._store.create(timeline.experiment))
        session.begin(timeline)
        return session

    async def delete(self, key: str) -> None:
        await self._store.delete(key)
        self._recent.pop(key, None)
