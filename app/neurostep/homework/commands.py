"""What the server's operator can do for a teacher who has lost their link."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from neurostep.operating import database_url

if TYPE_CHECKING:
    from sqlalchemy import Connection

commands = typer.Typer()


@contextmanager
def _database() -> Iterator["Connection"]:
    from neurostep.storage.database import Database

    with database_url() as url, closing(Database(url)) as database:
        database.migrate()
        with database.engine.begin() as connection:
            yield connection


@commands.command("assignments")
def list_assignments() -> None:
    """List the homework on this server: id, date and title."""
    from neurostep.homework.tables import assignments

    with _database() as connection:
        for row in connection.execute(assignments.select().order_by(assignments.c.created_at)):
            title = "".join(filter(str.isprintable, json.loads(row.terms)["title"]))
            typer.echo(f"{row.id}  {row.created_at[:10]}  {title}")


@commands.command()
def reissue_teacher_link(
    assignment: Annotated[str, typer.Argument(help="The assignment's id, or its student link.")],
) -> None:
    """Print a new teacher link for an assignment. The old one stops working."""
    from neurostep.homework.keys import new_teacher_key, teacher_hash
    from neurostep.homework.tables import assignments
    from neurostep.settings import Settings

    site, _, path = assignment.partition("#")[0].rpartition("/homework/")
    name, key = path.partition("/")[0], new_teacher_key()
    with _database() as connection:
        change = assignments.update().where(assignments.c.id == name)
        if not connection.execute(change.values(key_hash=teacher_hash(key))).rowcount:
            raise typer.BadParameter(f"there is no assignment {name}. See `neurostep assignments`.")
    site = site or str(Settings().public_url or "http://127.0.0.1:8000").rstrip("/")
    typer.echo(f"{site}/homework/{name}/teacher#{key}")
