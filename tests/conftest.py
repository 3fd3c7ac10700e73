import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from programs import Postgres
from servers import Server, sqlite_in

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Put every server on PostgreSQL.")


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("skipped", []):
        terminalreporter.line(f"NOT RUN {report.nodeid}: {report.longrepr[2]}", yellow=True)


@pytest.fixture(scope="session")
def postgres():
    # Not in pytest's folder, which is closed to the user that PostgreSQL runs as.
    with tempfile.TemporaryDirectory() as folder:
        cluster = Postgres(Path(folder))
        cluster.start()
        yield cluster
        cluster.crash()


@pytest.fixture(scope="session", autouse=True)
def _default_database(request):
    if request.config.getoption("--postgres"):
        cluster = request.getfixturevalue("postgres")
        Server.database_in = staticmethod(cache(lambda _: cluster.new_database()))


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return sqlite_in(tmp_path)
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def api(server):
    return server.api
