"""Migrations and transactions, on both databases."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select

from neurostep.features import contributions
from neurostep.storage.database import Database
from neurostep.storage.tables import datasets, metadata
from stored import command, connected, rows_in


def migrate(url):
    with closing(Database(url)) as database:
        database.migrate()


def test_migrations_that_start_together_build_the_declared_tables(database_url):
    line = threading.Barrier(6)

    def racer(_):
        line.wait()
        migrate(database_url)

    with ThreadPoolExecutor(line.parties) as pool:
        list(pool.map(racer, range(line.parties)))
    # Each feature declares its tables as it is imported.
    contributions("routes", "router")
    with connected(database_url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_later_release_is_refused_and_left_alone(database_url):
    migrate(database_url)
    with connected(database_url) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    before = rows_in(database_url)
    result = command(database_url, "serve", "--port", "0")
    assert result.returncode != 0
    assert "This database is in version 999" in result.stderr
    assert rows_in(database_url) == before


def test_a_commit_waits_for_the_disk_and_a_failed_job_leaves_nothing(database_url):
    def half_done(connection):
        connection.execute(datasets.insert().values(hash="a", content="{}"))
        raise KeyError

    def flushes(connection):
        if connection.dialect.name == "sqlite":
            return connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        return connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"

    with closing(Database(database_url)) as database:
        database.migrate()
        with pytest.raises(KeyError):
            asyncio.run(database.transact(half_done))
        assert asyncio.run(database.transact(lambda c: c.execute(select(datasets)).all())) == []
        asyncio.run(database.transact(flushes, durable=False))
        assert asyncio.run(database.transact(flushes))
