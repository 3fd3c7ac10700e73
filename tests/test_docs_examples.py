"""Runs the examples in README.md and docs/. The words after a fence's backticks say what it is:

- `python` or `sh`: an example. A page's examples run in order, in one empty folder, and its
  Python ones share their names. Those begin with `url` and `experiment`.
- `python no-run` or `sh no-run`: only its syntax is checked. It suits installing and serving.
- `text output`: what the example before it prints. `...` stands for anything.
- `json file=NAME`, in any language: a file for the later examples.

A test server takes the place of the one at port 8000.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from experiments import xor

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PYTHON, SHELL = {"python", "py"}, {"sh", "bash", "shell"}
DEFAULT_SERVER = re.compile(r"(?:(?<=://)|(?<![\w./]))(?:127\.0\.0\.1|localhost):8000\b")
# These would reach beyond the test's folder and server, or never end.
UNRUNNABLE = re.compile(
    r"\b(?:pipx? install|uvx?|npm|npx|docker|git|sudo|apt|pytest|neurostep serve)\b"
    r"|\b(?:scripts|benchmarks)[/.]|\w://(?!(?:127\.0\.0\.1|localhost):8000\b)"
)
# An example inherits the variables and functions of those before it, as in one shell.
CARRYING_ON = """[ ! -e .shell ] || source .shell
set -a
{code}
{{ export -p; declare -f; }} >.shell"""


def fences(page):
    for token in MarkdownIt().parse(page.read_text("utf-8")):
        if token.type == "fence":
            language, *marks = token.info.split() or [""]
            yield f"{page.name}:{token.map[0] + 1}", language, marks, token.content


def run_shell(code, place, *flags):
    tools = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-eu", "-o", "pipefail", *flags, "-c", CARRYING_ON.format(code=code)],
        env={**os.environ, "PATH": tools, "no_proxy": "127.0.0.1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, f"{place} exited with {done.returncode}: {done.stderr}"
    return done.stdout


def run_page(page, url, capsys):
    names, printed = {"url": url, "experiment": xor(stop={"epochs": 100})}, ""
    for place, language, marks, written in fences(page):
        code = DEFAULT_SERVER.sub(url.removeprefix("http://"), written)
        if files := [mark.removeprefix("file=") for mark in marks if mark.startswith("file=")]:
            Path(files[0]).write_text(code, "utf-8")
        elif "output" in marks:
            loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            same = doctest.OutputChecker().check_output(code, printed, loosely)
            assert same, f"{place} differs from what was printed:\n{printed}"
        elif language in PYTHON | SHELL:
            runs = "no-run" not in marks
            found = runs and UNRUNNABLE.search(written)
            assert not found, f"{place} has “{found[0]}”; mark it `{language} no-run`"
            if language in SHELL:
                printed = run_shell(code, place, *([] if runs else ["-n"]))
                continue
            compiled = compile(code, place, "exec")
            if runs:
                exec(compiled, names)
            printed = capsys.readouterr().out
        else:
            assert language not in ("console", "pycon"), f"{place} should be sh or python"


@pytest.fixture
def follow(server, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name in [name for name in os.environ if name.startswith("NEUROSTEP_")]:
        monkeypatch.delenv(name)
    # An operator's commands must not find the developer's own database.
    monkeypatch.setenv("NEUROSTEP_DATABASE_URL", f"sqlite:///{tmp_path}/neurostep.db")
    return lambda page: run_page(page, server.url, capsys)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, follow):
    follow(page)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("```sh\nfalse | cat\n```", "exited with 1"),
        ("```python\nprint(1)\n```\n```text output\n2\n```", "differs"),
        ("- a list\n\n  ```python\n  assert False, 'reached'\n  ```", "reached"),
        ("```sh\necho pip install\n```", "no-run"),
        ("```sh no-run\nif\n```", "exited with 2"),
    ],
)
def test_a_broken_example_is_caught(follow, tmp_path, text, fault):
    (tmp_path / "page.md").write_text(text)
    with pytest.raises(AssertionError, match=fault):
        follow(tmp_path / "page.md")
