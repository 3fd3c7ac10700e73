"""What the commands share: opening the source, progress, and how a failure ends."""

import io
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Any

import typer
from pydantic_core import from_json
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from neurostep.local.errors import NeurostepError, ServerError, worded
from neurostep.local.run import Run
from neurostep.local.sources import read_source
from neurostep.wording import Language, say
from neurostep_engine import Refusal
from neurostep_engine.machine import BaseState

# Progress shows only on runs that last longer than this.
_PATIENCE_SECONDS = 0.5


class Exit(IntEnum):
    FINE = 0
    WRONG = 1
    BAD_INPUT = 2
    DIVERGED = 3
    NO_SERVER = 4


def _pairs(option: str, texts: list[str]) -> Iterator[tuple[str, str]]:
    for text in texts:
        name, equals, value = text.partition("=")
        if not (name and equals):
            raise Refusal("not_a_pair", option, given=text)
        yield name, value


def _value(text: str) -> Any:
    try:
        return from_json(text)
    except ValueError:
        return text


def _choices(texts: list[str]) -> dict[str, Any]:
    choices: dict[str, Any] = {}
    for name, value in _pairs("--read", texts):
        is_list = name in ("inputs", "targets")
        choices[name] = [*choices.get(name, []), value] if is_list else value
    return choices


class Job:
    def __init__(
        self, source: str, changes: list[str], reading: list[str], language: Language
    ) -> None:
        self.language = language
        moment = read_source(
            sys.stdin.buffer.read() if source == "-" else source,
            {path: _value(text) for path, text in _pairs("--set", changes)},
            language,
            _choices(reading),
        )
        self.run = Run(moment.model_copy(update={"step": 0}), language)
        self._own_step = moment.step

    def say(self, key: str, **values: Any) -> str:
        return say(self.language, f"terminal.{key}", **values)

    def goal(self, step: int | None, default: int) -> int:
        """The step asked for, or else the link's own, or else the default."""
        return self._own_step or default if step is None else step

    def run_to(self, step: int | None, default: int) -> Run:
        goal = self.goal(step, default)
        self.follow(self.run.seeking(goal), goal)
        return self.run

    def follow(self, steps: Iterable[int], goal: int, shown: bool = True) -> None:
        """Do work that yields its step, with a progress bar if stderr is a terminal."""
        console, begun = Console(stderr=True), time.monotonic()
        bar = Progress(
            TextColumn("{task.completed:,.0f} / {task.total:,.0f}"),
            BarColumn(),
            TimeRemainingColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            disable=not (shown and console.is_terminal),
        )
        task = bar.add_task("", total=min(goal, self.run.timeline.end))
        try:
            for step in steps:
                if not bar.disable and time.monotonic() - begun > _PATIENCE_SECONDS:
                    bar.update(task, completed=step)
                    bar.start()
        finally:
            if bar.live.is_started:
                bar.stop()

    def verdict(self, state: BaseState) -> Exit:
        if state.status != "diverged":
            return Exit.FINE
        typer.echo(f"neurostep: {self.say('diverged', step=state.step)}", err=True)
        return Exit.DIVERGED


@contextmanager
def working_on(
    source: str, changes: list[str], reading: list[str], language: Language
) -> Iterator[Job]:
    """Any failure ends as one sentence on stderr, and an exit code."""
    # Formulas and tables are not ASCII, whatever a pipe's default encoding is.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with worded(language):
            yield Job(source, changes, reading, language)
    except NeurostepError as error:
        typer.echo(f"neurostep: {error}", err=True)
        unreachable = isinstance(error, ServerError)
        raise typer.Exit(Exit.NO_SERVER if unreachable else Exit.BAD_INPUT) from None
