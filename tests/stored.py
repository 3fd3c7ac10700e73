"""What the first release saved. Every later one must read it; never regenerate these files."""

import json
import os
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import MetaData

from neurostep.storage.database import Database
from servers import NEUROSTEP

FOLDER = Path(__file__).parent / "storage/format_1"
DATABASE = FOLDER / "database.sqlite"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@contextmanager
def connected(url):
    with closing(Database(url)) as database, database.engine.begin() as connection:
        yield connection


def rows_in(url):
    with connected(url) as connection:
        (found := MetaData()).reflect(connection)
        return {name: set(connection.execute(t.select())) for name, t in found.tables.items()}


def command(url, *arguments):
    environment = {**os.environ, "NEUROSTEP_DATABASE_URL": url}
    return subprocess.run(
        [NEUROSTEP, *arguments], env=environment, capture_output=True, text=True, timeout=120
    )
