"""Sessions' rows. A write compares and swaps the version, so that writers never collide."""

import base64
import secrets
import time
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from neurostep.storage.database import Database
from neurostep.storage.documents import drop_if_unused, get_document, put_document
from neurostep.storage.tables import sessions
from neurostep_engine import Experiment, Refusal

_SMALL_NUMBERS, _DELETED_AT_ONCE = 2000, 50
_THIS = sessions.c.id == bindparam("key")
_VERSION = select(sessions.c.version, sessions.c.live_key).where(_THIS)
_FOLLOWED = sessions.c.live_key == bindparam("key")
_FOLLOWED_HEAD = select(sessions.c.version, sessions.c.revision, sessions.c.live_view).where(
    _FOLLOWED
)
_DATASET = select(sessions.c.dataset).where(_THIS)
_SWAP = (
    update(sessions)
    .where(_THIS, sessions.c.version == bindparam("expected"))
    .returning(sessions.c.live_key)
)


class Stored(NamedTuple):
    experiment: Experiment
    version: int
    step: int
    memo: bytes | None


class Followed(NamedTuple):
    """What followers may know of a session. Past `view`, it is set only if the version is new."""

    version: int
    view: str
    revision: int = 0
    step: int = 0
    memo: bytes | None = None
    experiment: Experiment | None = None
    """Only if the revision is new too."""


class SessionStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.is_full = False
        """Whether the database holds more than it may. Small sessions are still taken."""

    def _check_room(self, experiment: Experiment | None) -> None:
        rows = getattr(getattr(experiment, "data", None), "inputs", None)
        if self.is_full and rows and len(rows) * len(rows[0]) > _SMALL_NUMBERS:
            raise Refusal("storage_full", status=413)

    async def create(self, experiment: Experiment, step: int, memo: bytes | None) -> str:
        self._check_room(experiment)
        key = secrets.token_urlsafe(18)

        def job(connection: Connection) -> None:
            row = {"id": key, "version": 0, "step": step, "memo": memo, "used_at": int(time.time())}
            connection.execute(insert(sessions), {**row, **put_document(connection, experiment)})

        await self._database.transact(job)
        return key

    async def load_if_newer(self, key: str, version: int) -> tuple[Stored | None, bool]:
        """Also tells whether the session is in a live class."""

        def job(connection: Connection) -> tuple[Stored | None, bool]:
            head = connection.execute(_VERSION, {"key": key}).first()
            if head and head.version == version:
                return None, bool(head.live_key)
            row = connection.execute(select(sessions).where(_THIS), {"key": key}).first()
            if row is None:
                raise Refusal("no_session")
            experiment = get_document(connection, row.document, row.dataset)
            return Stored(experiment, row.version, row.step, row.memo), bool(row.live_key)

        return await self._database.transact(job)

    async def load_followed(self, live_key: str, version: int, revision: int) -> Followed:
        def job(connection: Connection) -> Followed:
            head = connection.execute(_FOLLOWED_HEAD, {"key": live_key}).first()
            if head and head.version == version:
                return Followed(version, head.live_view)
            row = connection.execute(select(sessions).where(_FOLLOWED), {"key": live_key}).first()
            if row is None:
                raise Refusal("no_class", status=404)
            revised = row.revision != revision
            document = get_document(connection, row.document, row.dataset) if revised else None
            return Followed(row.version, row.live_view, row.revision, row.step, row.memo, document)

        return await self._database.transact(job)

    async def followed_age(self, live_key: str) -> tuple[int, int] | None:
        """The version and revision of a class's session, if there is such a class."""
        asked = {"key": live_key}
        row = await self._database.transact(lambda c: c.execute(_FOLLOWED_HEAD, asked).first())
        return (row.version, row.revision) if row else None

    async def go_live(self, key: str, view: str) -> str:
        """Returns the followers' key, which stays the same until the class ends."""
        fresh = base64.b32encode(secrets.token_bytes(10)).decode().lower()
        kept = func.coalesce(sessions.c.live_key, fresh)
        return str(await self._set_live(key, live_key=kept, live_view=view))

    async def end_live(self, key: str) -> None:
        await self._set_live(key, live_key=None, live_view=None)

    async def _set_live(self, key: str, **values: object) -> str | None:
        change = update(sessions).where(sessions.c.id == key).values(values)
        returning = change.returning(sessions.c.live_key)
        row = await self._database.transact(lambda c: c.execute(returning).first())
        if row is None:
            raise Refusal("no_session")
        return row.live_key and str(row.live_key)

    async def swap(
        self, key: str, version: int, values: dict[str, Any], experiment: Experiment | None
    ) -> tuple[bool, bool]:
        """Write version + 1, unless another writer came first. Also tells if it is in a class."""
        self._check_room(experiment)

        def job(connection: Connection) -> tuple[bool, bool]:
            this = {"key": key, "expected": version}
            row = {**values, "version": version + 1, "used_at": int(time.time())}
            if (written := connection.execute(_SWAP, {**this, **row}).first()) is None:
                return False, False
            if experiment:
                old_dataset = connection.scalar(_DATASET, {"key": key})
                document = {**put_document(connection, experiment), "revision": version + 1}
                connection.execute(update(sessions).where(_THIS), {"key": key, **document})
                drop_if_unused(connection, old_dataset)
            return True, bool(written.live_key)

        # An edit waits for the disk. A move of the cursor is too frequent, and easily made again.
        return await self._database.transact(job, durable=experiment is not None)

    async def delete_unused_since(self, moment: float) -> None:
        """A few at a time, so that no writer waits long."""
        unused = sessions.c.used_at < int(moment)

        def job(connection: Connection) -> int:
            keys = connection.scalars(select(sessions.c.id).where(unused).limit(_DELETED_AT_ONCE))
            if not (batch := keys.all()):
                return 0
            removal = delete(sessions).where(sessions.c.id.in_(batch), unused)
            for dataset in set(connection.scalars(removal.returning(sessions.c.dataset))):
                drop_if_unused(connection, dataset)
            return len(batch)

        while await self._database.transact(job):
            pass

    async def delete(self, key: str) -> None:
        def job(connection: Connection) -> None:
            removal = delete(sessions).where(_THIS).returning(sessions.c.dataset)
            row = connection.execute(removal, {"key": key}).first()
            if row is None:
                raise Refusal("no_session")
            drop_if_unused(connection, row.dataset)

        await self._database.transact(job)
