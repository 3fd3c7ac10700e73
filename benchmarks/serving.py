"""A fresh server for a benchmark. scripts/benchmark puts the tests' helpers on the path."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from servers import Server


@contextmanager
def running_server(**settings: object) -> Iterator[Server]:
    with TemporaryDirectory() as folder, Server(folder, **settings) as server:
        yield server
