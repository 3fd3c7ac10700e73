"""The connection to the database."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Table, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite

Result = TypeVar("Result")


def insert_if_new(connection: Connection, table: Table, /, **row: object) -> None:
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    connection.execute(insert(table).values(row).on_conflict_do_nothing())


def _configure_sqlite(connection: Any, _: Any) -> None:
    for pragma in (
        "busy_timeout=10000",
        "journal_mode=WAL",
        "synchronous=NORMAL",
        "foreign_keys=ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, url: str) -> None:
        self.engine = create_engine(url, hide_parameters=True)
        if self.engine.dialect.name == "sqlite":
            event.listen(self.engine, "connect", _configure_sqlite)

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "neurostep.storage:migrations")
        with self.engine.begin() as config.attributes["connection"]:
            command.upgrade(config, "head")

    async def transact(self, job: Callable[[Connection], Result]) -> Result:
        """Run a job in one transaction, off the event loop."""

        def run() -> Result:
            with self.engine.begin() as connection:
                return job(connection)

        return await asyncio.to_thread(run)

    def close(self) -> None:
        self.engine.dispose()
