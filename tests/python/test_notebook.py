"""The library in a real Jupyter kernel."""

import os
from contextlib import contextmanager

import httpx
import pytest
from jupyter_client.manager import start_new_kernel

from programs import eventually
from servers import sqlite_in

ENDLESS = "[[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], steps=10**14"


class Notebook:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def run(self, code, stop_at=None):
        """The cell's outputs as text. The stop button is pressed once `stop_at` is shown."""
        outputs = []

        def note(message):
            nonlocal stop_at
            content = message["content"]
            if "traceback" in content:
                outputs.append("\n".join(content["traceback"]))
            elif "data" in content:
                outputs.append(content["data"]["text/plain"])
                if stop_at and stop_at in outputs[-1]:
                    stop_at = None
                    self.manager.interrupt_kernel()

        self.client.execute_interactive(code, output_hook=note, stop_on_error=False, timeout=120)
        return outputs


@contextmanager
def opened(folder, **environment):
    own = {"NEUROSTEP_DATABASE_URL": sqlite_in(folder), "IPYTHONDIR": str(folder)}
    manager, client = start_new_kernel(cwd=folder, env={**os.environ, **own, **environment})
    try:
        notebook = Notebook(manager, client)
        notebook.run("import sys, neurostep; from neurostep import train")
        yield notebook
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("notebook")) as notebook:
        yield notebook


@pytest.mark.parametrize("place", ["neurostep", "neurostep.Client({url!r}, trust_env=False)"])
def test_the_stop_button_keeps_the_run(notebook, server, place):
    code = f"{place.format(url=server.url)}.train({ENDLESS})"
    *progress, cleared, stopped = notebook.run(code, stop_at="Step ")
    assert (progress[-1][:5], cleared) == ("Step ", "")
    assert stopped.count("\n") == 1
    assert "sys.last_value.run" in stopped
    compared = """run = sys.last_value.run.advance(3)
run.step > 3 and run.state == neurostep.load(run.experiment).seek(run.step).state"""
    assert notebook.run(compared)[-1] == "True"


def test_an_error_shows_only_the_callers_lines(notebook):
    lines = notebook.run("x = 1\ntrain([1, 2], [0, 1], lr=x)")[-1].splitlines()
    assert lines[0] == "----> 2 train([1, 2], [0, 1], lr=x)"
    assert lines[1].endswith("lr: This key is unknown. Did you mean rate?")
    assert len(lines) == 2


def test_the_first_compile_says_so_and_can_be_stopped(tmp_path):
    with opened(tmp_path, NUMBA_CACHE_DIR=str(tmp_path)) as notebook:
        assert "KeyboardInterrupt" in notebook.run(f"train({ENDLESS})", stop_at="Compiling")[-1]
        assert notebook.run("neurostep.load('and').step")[-1] == "0"


def test_the_workbench_outlives_a_stop_but_not_the_kernel(tmp_path):
    def status():
        try:
            return httpx.get(address, trust_env=False).status_code
        except httpx.TransportError:
            return None

    with opened(tmp_path) as notebook:
        address = notebook.run("neurostep.load('xor').seek(3).show()")[-1].strip("'")
        notebook.run(f"train({ENDLESS})", stop_at="Step ")
        assert status() == 200
        assert notebook.run(f"neurostep.load({address!r}).step")[-1] == "3"
    assert eventually(lambda: status() is None)
