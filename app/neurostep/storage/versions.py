"""The version of a database's tables, and the way to a later one."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from neurostep_engine import Refusal

_MIGRATION_LOCK = int.from_bytes(b"neurostp")


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "neurostep.storage:migrations")
    return config


def lift_timeouts(connection: Connection) -> None:
    """For the rest of a PostgreSQL transaction that takes as long as the database is large."""
    for setting in ("statement_timeout", "idle_in_transaction_session_timeout"):
        connection.exec_driver_sql(f"SET LOCAL {setting} = 0")


def take_turn(connection: Connection) -> None:
    """Wait until nobody else is changing the tables, and hold that to the transaction's end."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        lift_timeouts(connection)
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def version_of(connection: Connection) -> str | None:
    """None for a database that Neurostep has not used. One from a later release is refused."""
    found = MigrationContext.configure(connection).get_current_revision()
    scripts = ScriptDirectory.from_config(_config(connection))
    if found and found not in {script.revision for script in scripts.walk_revisions()}:
        raise Refusal("database_newer", given=found, known=scripts.get_current_head())
    return found


def upgrade(connection: Connection, to: str = "head") -> None:
    version_of(connection)
    command.upgrade(_config(connection), to)
