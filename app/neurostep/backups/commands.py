"""`neurostep backup` and `neurostep restore`. Both act on NEUROSTEP_DATABASE_URL."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from neurostep.operating import database_url

commands = typer.Typer()


def _report(done: str, work: Callable[[str], dict[str, int]]) -> None:
    with database_url() as url:
        counts = work(url)
    typer.echo(f"{done}: " + ", ".join(f"{name} {rows:,}" for name, rows in counts.items()))


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The file to write.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
) -> None:
    """Copy the whole database to one file. The server may keep running."""
    from neurostep.backups import copying

    _report(f"Backed up to {file}", lambda url: copying.back_up(url, file, replace))


@commands.command()
def restore(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="A backup, or an SQLite database.")
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete everything that the database holds now.")
    ] = False,
) -> None:
    """Fill the database, SQLite or PostgreSQL, from a backup. The server may keep running."""
    from neurostep.backups import copying

    _report(f"Restored from {file}", lambda url: copying.restore(file, url, replace))
