"""The library's runs, on a server."""

import operator
from collections.abc import Iterator, Mapping
from typing import Any, Self, cast
from urllib.parse import quote

from numpy.typing import ArrayLike

from neurostep.checks.report import CheckReport
from neurostep.checks.routes import CheckRequest
from neurostep.client.connection import Connection
from neurostep.diagnoses.report import Diagnosis
from neurostep.explanations.shapes import WorkingOptions
from neurostep.lessons.replies import LessonCard, LessonReply
from neurostep.links.moment import LinkView, Moment
from neurostep.links.routes import ShortLink
from neurostep.local.arrays import design
from neurostep.local.base import BaseRun, Record
from neurostep.local.errors import worded
from neurostep.local.shown import Link, Solution, Steps
from neurostep.local.sources import Source, from_lesson, is_lesson_id, read_source
from neurostep.sessions.routes import SessionReply
from neurostep.trained.formats import ExportFormat
from neurostep.trained.predictions import NetworkAnswers
from neurostep_engine.layered.state import Matrix
from neurostep_engine.models import State


class RemoteRun(BaseRun):
    """A session on a server. It stays there until it is deleted; `with` does that at its end."""

    def __init__(self, server: Connection, reply: bytes, view: LinkView | None = None) -> None:
        session: SessionReply = server.parsed(SessionReply, reply)
        self.id, self.experiment = session.id, session.experiment
        self.state, self.language = server.parsed(State, reply), server.language
        self.view, self._server, self._path = view or LinkView(), server, f"/sessions/{self.id}"

    def delete(self) -> None:
        self._server.fetch("DELETE", self._path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.delete()

    def seek(self, step: int) -> Self:
        reply = self._server.fetch("POST", f"{self._path}/seek", {"step": operator.index(step)})
        self.state = self._server.parsed(State, reply)
        return self

    def diagnose(self) -> Diagnosis:
        return self._server.ask(Diagnosis, "GET", f"{self._path}/diagnosis")

    def link(self) -> Link:
        """A short link, which outlives the session."""
        body = {"step": self.step, "view": self.view}
        return Link(self._server.ask(ShortLink, "POST", f"{self._path}/links", body).url)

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

    def _answer(self, inputs: Matrix) -> NetworkAnswers:
        path = f"{self._path}/predictions"
        return self._server.ask(NetworkAnswers, "POST", path, {"predict": inputs})

    def _mark(self, request: CheckRequest) -> CheckReport:
        return self._server.ask(CheckReport, "POST", "/checks", request)

    def _export(self, format: ExportFormat) -> bytes:
        return self._server.fetch("GET", f"{self._path}/export", format=format)


class Client(Connection):
    """`train` and `load` as in the library, done by the server at `url`.

    Other keywords go to httpx.Client, such as timeout, auth or verify.
    """

    def lessons(self) -> list[LessonCard]:
        return self.ask(list[LessonCard], "GET", "/lessons")

    def load(
        self, source: Source, changes: Mapping[str, Any] | None = None, **reading: Any
    ) -> RemoteRun:
        """Start a session. A lesson's id is looked up on the server."""
        with worded(self.language):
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
        return self.load(design(inputs, targets, language=self.language, **settings)).finish()

    def resume(self, session_id: str) -> RemoteRun:
        """A session that was started earlier, at its cursor."""
        return RemoteRun(self, self.fetch("GET", f"/sessions/{quote(session_id, safe='')}"))

    def shorten(self, moment: Moment) -> Link:
        return Link(self.ask(ShortLink, "POST", "/links", moment).url)
