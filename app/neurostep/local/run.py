"""A run in this process."""

import operator
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from neurostep.checks import report as marks
from neurostep.diagnoses import report as findings
from neurostep.explanations.explain import solve
from neurostep.explanations.shapes import WorkingOptions
from neurostep.explanations.table import Tabulator
from neurostep.links.fragments import write_fragment
from neurostep.links.moment import Moment
from neurostep.local.arrays import design
from neurostep.local.base import BaseRun, Record
from neurostep.local.errors import worded
from neurostep.local.shown import Link, Solution, Steps
from neurostep.local.sources import Source, read_source
from neurostep.traces.rows import records
from neurostep.trained.formats import ExportFormat, exported
from neurostep.trained.network import layered, network_of
from neurostep.trained.predictions import NetworkAnswers, answers_of
from neurostep.wording import Language
from neurostep_engine import Timeline, start
from neurostep_engine.diagnosis.case import Case
from neurostep_engine.diagnosis.findings import diagnose
from neurostep_engine.layered.metrics import Metrics, measure
from neurostep_engine.layered.state import Matrix
from neurostep_engine.machine import AnyMachine
from neurostep_engine.marking.marker import marking
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.studies.pacing import finish

if TYPE_CHECKING:
    from neurostep.checks.routes import CheckRequest

LOCAL_ADDRESS = "http://127.0.0.1:8000"


class Run(BaseRun):
    """Made by `train` or `load`."""

    def __init__(self, moment: Moment, language: Language = "en") -> None:
        self.experiment, self.view, self.language = moment.experiment, moment.view, language
        with worded(language):
            self.timeline = Timeline(moment.experiment)
        self.seek(moment.step)

    def seek(self, step: int) -> Self:
        for _ in self.seeking(step):
            pass
        return self

    def seeking(self, step: int) -> Iterator[int]:
        """Seek, yielding the step reached every few milliseconds. An interrupt loses nothing."""
        try:
            for _ in self.timeline.seeking(operator.index(step)):
                yield self.timeline.step
        finally:
            self.state = self.timeline.state()

    def machine_at(self, step: int) -> AnyMachine:
        """A machine of the caller's own, to move at will."""
        mine, copy = self.timeline.machine, start(self.experiment)
        home = mine.snapshot()
        try:
            self.timeline.seek(step)
            copy.restore(mine.snapshot())
        finally:
            mine.restore(home)
        return copy

    def metrics(self, test: bool = False) -> Metrics | None:
        """Accuracy and confusion, or R², on the training rows or on those held out."""
        with worded(self.language):
            trainer = layered(self.timeline.machine)
        if not trainer.supervised:
            return None
        data = trainer.data
        outputs, classes = trainer.respond(data.inputs)
        return measure(data, data.test if test else data.train, outputs.T, classes)

    def curve(self) -> Floats:
        """Rows of step, training error and test error (NaN if none), up to the cursor."""
        self._layered_state()
        curve = self.timeline.curve
        errors = curve.to_array()[: self.step // curve.stride + 1, :2]
        return np.column_stack([np.arange(len(errors)) * curve.stride, errors])

    def diagnose(self) -> findings.Diagnosis:
        with worded(self.language):
            found = finish(diagnose(Case(layered(self.machine_at(self.step)))))
        return findings.report(self.step, found, self.language)

    def link(self, address: str = LOCAL_ADDRESS) -> Link:
        """The link holds the whole experiment, so the Neurostep at any `address` opens it."""
        moment = Moment(experiment=self.experiment, step=self.step, view=self.view)
        return Link(f"{address.rstrip('/')}/{write_fragment(moment)}")

    def _records(self, first: int, last: int) -> Iterator[Record]:
        return cast(Iterator[Record], records(self.machine_at(first - 1), last))

    def _solve(self, first: int, last: int, options: WorkingOptions) -> Solution:
        return Solution(
            **dict(solve(layered(self.machine_at(first)), last, options, self.language))
        )

    def _tabulate(self, first: int, last: int, options: WorkingOptions) -> Steps:
        tabulator = Tabulator(layered(self.machine_at(first)), options)
        for _ in tabulator.filling(last):
            pass
        return Steps(**dict(tabulator.table))

    def _answer(self, inputs: Matrix) -> NetworkAnswers:
        return answers_of(layered(self.timeline.machine), inputs)

    def _mark(self, request: "CheckRequest") -> marks.CheckReport:
        work = marking(
            layered(self.machine_at(0)), request.answers, request.decimals, request.start
        )
        return marks.report(finish(work), self.language)

    def _export(self, format: ExportFormat) -> bytes:
        return exported(network_of(layered(self.timeline.machine)), format)


def load(
    source: Source,
    changes: Mapping[str, Any] | None = None,
    *,
    language: Language = "en",
    **reading: Any,
) -> Run:
    """Open a document, an experiment file, a data file, a lesson or a link, at its own step.

    `changes` maps paths such as "learning.rate" to new values. Other keywords say how to read
    a data file, such as targets=["species"].
    """
    with worded(language):
        return Run(read_source(source, changes, language, reading), language)


def train(
    inputs: ArrayLike,
    targets: ArrayLike | None = None,
    *,
    language: Language = "en",
    **settings: Any,
) -> Run:
    """Train a network on arrays, to the end. The keywords are those of `design`."""
    return load(design(inputs, targets, language=language, **settings), language=language).finish()
