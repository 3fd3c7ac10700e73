"""A fresh server and its costs. scripts/benchmark puts the tests' helpers on the path."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import numpy as np

from servers import Server


@contextmanager
def running_server(**settings: object) -> Iterator[Server]:
    with TemporaryDirectory() as folder, Server(folder, **settings) as server:
        yield server


@contextmanager
def measured(server: Server, name: str) -> Iterator[list[str]]:
    """Prints the figures added to it, with the server's processor time and peak memory."""
    figures: list[str] = []
    server.peak_bytes(afresh=True)
    before = server.processor_seconds()
    yield figures
    peak = server.peak_bytes() // 10**6
    used = server.processor_seconds() - before
    cost = f"{used:.2f} s of CPU, {peak} MB, load {os.getloadavg()[0]:.1f}"
    print(f"{name:<28}{', '.join(figures)} ({cost})", flush=True)


def percentile(seconds: list[float], what: str = "steps") -> str:
    return f"95% of {len(seconds)} {what} within {np.percentile(seconds, 95) * 1000:.0f} ms"


def named(*parts: Callable) -> list[Callable]:
    """The parts that the command line names, or all of them."""
    return [part for part in parts if part.__name__ in sys.argv or len(sys.argv) == 1]
