"""Copies every row from one database to another, of either kind, as of one instant."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, Table, inspect, select

from neurostep.storage.database import Database
from neurostep.storage.versions import lift_timeouts, take_turn, upgrade, version_of
from neurostep_engine import Refusal

Counts = dict[str, int]
# Few, because one row may hold a whole data set.
_ROWS_AT_ONCE = 100


def _file_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


def _read_only_url(path: Path) -> str:
    how = {"mode": "ro", "uri": "true"}
    return URL.create("sqlite", database=path.resolve().as_uri(), query=how).render_as_string()


def _tables(connection: Connection) -> list[Table]:
    """Parents first. Read from the database, which may be of an earlier version than this code."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


@contextmanager
def _snapshot(url: str) -> Iterator[tuple[Connection, str]]:
    """A view that writers neither change nor wait for, and its version."""
    with closing(Database(url)) as database, database.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
            lift_timeouts(connection)
        if not (version := version_of(connection)):
            raise Refusal("not_our_database")
        yield connection, version


def _copy(source: Connection, target: Connection, tables: list[Table]) -> Counts:
    counts = dict.fromkeys((table.name for table in tables), 0)
    for table in tables:
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in some])
            counts[table.name] += len(some)
    return counts


def back_up(url: str, path: Path, replace: bool) -> Counts:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not replace:
        raise Refusal("backup_exists", path=path)
    with (
        _snapshot(url) as (source, version),
        tempfile.TemporaryDirectory(dir=path.parent, prefix=".neurostep-") as folder,
    ):
        _refuse_own_file(source, path)
        draft = Path(folder, "backup")
        draft.touch(0o600)
        with closing(Database(_file_url(draft))) as backup:
            with backup.engine.begin() as target:
                take_turn(target)
                upgrade(target, version)
                counts = _copy(source, target, _tables(target))
            # Folds the log into the file. Closing would too, but silently fails on a full disk.
            with backup.engine.connect() as target:
                target.exec_driver_sql("PRAGMA journal_mode=DELETE")
        draft.replace(path)
    _flush_folder(path.parent)
    return counts


def restore(path: Path, url: str, replace: bool) -> Counts:
    """One transaction: on any failure the database stays as it was."""
    with tempfile.TemporaryDirectory(prefix="neurostep-") as folder:
        # Bring a copy up to date, so that the backup itself is never altered.
        current = Path(folder, "backup")
        back_up(_read_only_url(path), current, replace=False)
        with closing(Database(_file_url(current))) as backup, closing(Database(url)) as database:
            backup.migrate()
            with backup.engine.connect() as source, database.engine.begin() as target:
                _refuse_own_file(target, path)
                take_turn(target)
                upgrade(target)
                return _replace_rows(source, target, replace)


def _replace_rows(source: Connection, target: Connection, replace: bool) -> Counts:
    ours = inspect(source).get_table_names()
    tables = {table.name: table for table in _tables(target) if table.name in ours}
    if target.dialect.name != "sqlite":
        target.exec_driver_sql(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
    if not replace and any(target.execute(select(t).limit(1)).first() for t in tables.values()):
        raise Refusal("database_not_empty")
    sessions = tables["sessions"]
    version = sessions.c.version
    newest = target.scalar(select(version).order_by(version.desc()).limit(1)) or 0
    for table in reversed(tables.values()):
        target.execute(table.delete())
    counts = _copy(source, target, list(tables.values()))
    # A running server trusts its memory of a session for as long as the version is the same.
    later = version + newest + 1
    target.execute(sessions.update().values(version=later, revision=later))
    return counts


def _refuse_own_file(connection: Connection, path: Path) -> None:
    url = connection.engine.url
    if connection.dialect.name == "sqlite" and Path(url.database or "").resolve() == path.resolve():
        raise Refusal("backup_is_database", path=path)


def _flush_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
