"""Sessions' rows. A write compares and swaps the version, so that writers never collide."""

import secrets
import time
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from neurostep.storage.database import Database
from neurostep.storage.documents import drop_if_unused, get_document, put_document
from neurostep.storage.tables import sessions
from neurostep_engine import Experiment, Refusal

_THIS = sessions.c.id == bindparam("key")
_VERSION = select(sessions.c.version).where(_THIS)
_DATASET = select(sessions.c.dataset).where(_THIS)
_SWAP = update(sessions).where(_THIS, sessions.c.version == bindparam("expected"))


class Stored(NamedTuple):
    experiment: Experiment
    version: int
    step: int
    memo: bytes | None


class SessionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, experiment: Experiment) -> str:
        key = secrets.token_urlsafe(18)

        def job(connection: Connection) -> None:
            row = {"id": key, "version": 0, "step": 0, "used_at": int(time.time())}
            connection.execute(insert(sessions), {**row, **put_document(connection, experiment)})

        await self._database.transact(job)
        return key

    async def load_if_newer(self, key: str, version: int) -> Stored | None:
        def job(connection: Connection) -> Stored | None:
            if connection.scalar(_VERSION, {"key": key}) == version:
                return None
            row = connection.execute(select(sessions).where(_THIS), {"key": key}).first()
            if row is None:
                raise Refusal("no_session")
            experiment = get_document(connection, row.document, row.dataset)
            return Stored(experiment, row.version, row.step, row.memo)

        return await self._database.transact(job)

    async def swap(
        self, key: str, version: int, values: dict[str, Any], experiment: Experiment | None
    ) -> bool:
        """Write version + 1, unless another writer came first."""

        def job(connection: Connection) -> bool:
            this = {"key": key, "expected": version}
            row = {**values, "version": version + 1, "used_at": int(time.time())}
            if not connection.execute(_SWAP, {**this, **row}).rowcount:
                return False
            if experiment:
                old_dataset = connection.scalar(_DATASET, {"key": key})
                document = put_document(connection, experiment)
                connection.execute(update(sessions).where(_THIS), {"key": key, **document})
                drop_if_unused(connection, old_dataset)
            return True

        return await self._database.transact(job)

    async def delete(self, key: str) -> None:
        def job(connection: Connection) -> None:
            removal = delete(sessions).where(_THIS).returning(sessions.c.dataset)
            row = connection.execute(removal, {"key": key}).first()
            if row is None:
                raise Refusal("no_session")
            drop_if_unused(connection, row.dataset)

        await self._database.transact(job)
