"""The library's runs, on a server."""

# So that help() shows ArrayLike, and not all that it stands for.
from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from typing import Any, Self, cast
from urllib.parse import quote

import numpy as np
from numpy.typing import ArrayLike

from neurostep.checks.report import CheckReport
from neurostep.checks.requests import CheckRequest
from neurostep.client.connection import Connection
from neurostep.diagnoses.report import Diagnosis
from neurostep.explanations.shapes import WorkingOptions
from neurostep.figures.arrays import FigureData, FigureOptions, RunCurves
from neurostep.lessons.replies import LessonCard, LessonReply
from neurostep.links.moment import LinkView, Moment
from neurostep.links.replies import ShortLink
from neurostep.local.arrays import design
from neurostep.local.base import BaseRun, Record
from neurostep.local.calls import calling
from neurostep.local.errors import NeurostepError
from neurostep.local.shown import Link, Solution, Steps
from neurostep.local.sources import Source, from_lesson, is_lesson_id, read_source, split_keywords
from neurostep.local.waiting import Wait
from neurostep.sessions.replies import SessionReply
from neurostep.trained.formats import ExportFormat
from neurostep.trained.predictions import Labels, NetworkAnswers
from neurostep_engine.document import MAX_STEP
from neurostep_engine.layered.metrics import Metrics
from neurostep_engine.models import State
from neurostep_engine.numerics.compiler import Floats

# A long move is many requests of about this length, so that it shows progress and can be stopped.
_REQUEST_SECONDS, _FIRST_STRIDE = 0.4, 10_000


class RemoteRun(BaseRun):
    """A session on a server. It stays there until it is deleted; `with` does that at its end."""

    def __init__(self, server: Connection, reply: bytes, view: LinkView | None = None) -> None:
        session: SessionReply = server.parsed(SessionReply, reply)
        self.id, self.experiment = session.id, session.experiment
        self.state, self.language = server.parsed(State, reply), server.language
        self.view, self._server, self._path = view or LinkView(), server, f"/sessions/{self.id}"

    def delete(self) -> None:
        """Remove the session from the server."""
        self._server.fetch("DELETE", self._path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.delete()

    def _move(self, goal: int, wait: Wait) -> None:
        stride, longest = _FIRST_STRIDE, MAX_STEP
        while True:
            began, step = time.monotonic(), min(goal, self.step + stride)
            try:
                reply = self._server.fetch("POST", f"{self._path}/seek", {"step": step})
            except NeurostepError as error:
                if error.code != "too_much_work" or step <= self.step + 1:
                    raise
                stride = longest = (step - self.step) // 2
                continue
            self.state = self._server.parsed(State, reply)
            if step == goal or self.status != "ready":
                return
            wait.reach(self.step, goal)
            seconds = max(time.monotonic() - began, 0.02)
            stride = min(longest, 1 + int(stride * _REQUEST_SECONDS / seconds))

    def _figures(self, options: FigureOptions) -> FigureData:
        return self._server.ask(FigureData, "POST", f"{self._path}/figures", options)

    def _metrics(self, test: bool) -> Metrics | None:
        figures = self._figures(FigureOptions(size=2))
        return figures.test if test else figures.train

    def _curves(self) -> RunCurves:
        return self._server.ask(RunCurves, "GET", f"{self._path}/curves")

    def _diagnose(self) -> Diagnosis:
        return self._server.ask(Diagnosis, "GET", f"{self._path}/diagnosis")

    def link(self) -> Link:
        """A short link, which outlives the session."""
        body = {"step": self.step, "view": self.view}
        return Link(self._server.ask(ShortLink, "POST", f"{self._path}/links", body).url)

    show = link

    def _records(self, first: int, last: int) -> Iterator[Record]:
        body = {"experiment": self.experiment, "first": first, "last": last}
        with self._server.stream("POST", "/traces", body) as response:
            for line in response.iter_lines():
                yield self._server.parsed(Record, line)

    def _worked(self, kind: Any, name: str, options: WorkingOptions, **steps: int) -> Any:
        query = options.model_dump(exclude_none=True) | steps
        return self._server.parsed(kind, self._server.fetch("GET", f"{self._path}/{name}", **query))

    def _solve(self, first: int, last: int, options: WorkingOptions) -> Solution:
        return cast(Solution, self._worked(Solution, "solution", options, first=first, last=last))

    def _tabulate(self, first: int, last: int, options: WorkingOptions) -> Steps:
        return cast(Steps, self._worked(Steps, "step-table", options, first=first, last=last))

    def _answer(self, rows: Floats) -> tuple[Floats, Labels | None]:
        path = f"{self._path}/predictions"
        answers = self._server.ask(NetworkAnswers, "POST", path, {"predict": rows.tolist()})
        return np.array(answers.outputs), answers.classes

    def _mark(self, request: CheckRequest) -> CheckReport:
        return self._server.ask(CheckReport, "POST", "/checks", request)

    def _export(self, format: ExportFormat) -> bytes:
        return self._server.fetch("GET", f"{self._path}/export", format=format)


class Client(Connection):
    """`train` and `load` as in the library, done by the server at `url`.

    Other keywords go to httpx.Client, such as timeout, auth or verify.
    """

    def lessons(self) -> list[LessonCard]:
        """The server's lessons. `load` takes their ids."""
        return self.ask(list[LessonCard], "GET", "/lessons")

    def load(
        self, source: Source, changes: Mapping[str, Any] | None = None, **keywords: Any
    ) -> RemoteRun:
        """Start a session, with the arguments of `neurostep.load`. Lessons are the server's."""
        changes, reading = split_keywords(changes, keywords)
        with calling(self.language):
            if is_lesson_id(source):
                path = f"/lessons/{quote(str(source), safe='')}"
                source = from_lesson(self.ask(LessonReply, "GET", path))
            moment = read_source(source, changes, self.language, reading)
        reply = self.fetch("POST", "/sessions", {"experiment": moment.experiment})
        run = RemoteRun(self, reply, moment.view)
        return run.seek(moment.step) if moment.step else run

    def train(
        self, inputs: ArrayLike, targets: ArrayLike | None = None, **settings: Any
    ) -> RemoteRun:
        """Train on the server, with the arguments of `neurostep.train`."""
        return self.load(design(inputs, targets, language=self.language, **settings)).finish()

    def resume(self, session_id: str) -> RemoteRun:
        """A session that was started earlier, at its cursor."""
        return RemoteRun(self, self.fetch("GET", f"/sessions/{quote(session_id, safe='')}"))

    def shorten(self, moment: Moment) -> Link:
        """Store a short link, with no session."""
        return Link(self.ask(ShortLink, "POST", "/links", moment).url)
