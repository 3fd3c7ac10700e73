"""What a run offers, whether it is in this process or on a server."""

# So that help() shows ArrayLike, and not all that it stands for.
from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from neurostep.checks.report import CheckReport
from neurostep.checks.requests import CheckRequest
from neurostep.diagnoses.report import Diagnosis
from neurostep.explanations.shapes import WorkingOptions
from neurostep.figures.arrays import FigureData, FigureOptions, RunCurves
from neurostep.links.moment import LinkView
from neurostep.local.calls import calling
from neurostep.local.errors import NeurostepError, worded
from neurostep.local.files import format_of, write_file
from neurostep.local.numbers import as_rows, in_order, plain, whole
from neurostep.local.shown import Findings, Link, Marks, Solution, Steps, TracedStep
from neurostep.local.summary import card
from neurostep.local.waiting import Wait
from neurostep.trained.formats import ExportFormat
from neurostep.trained.predictions import Labels
from neurostep.wording import Language, say
from neurostep_engine import Experiment, Refusal
from neurostep_engine.cell.state import CellRecord
from neurostep_engine.document import MAX_STEP
from neurostep_engine.graph.state import GraphRecord
from neurostep_engine.layered.dataset import load_dataset
from neurostep_engine.layered.metrics import Metrics
from neurostep_engine.layered.state import LayeredState, StepRecord
from neurostep_engine.machine import Status
from neurostep_engine.marking.answers import Answer
from neurostep_engine.models import State
from neurostep_engine.numerics.compiler import Floats

Record = StepRecord | CellRecord | GraphRecord


def _clamped(step: int, field: str) -> int:
    return min(max(whole(step, field), 0), MAX_STEP)


class BaseRun(ABC):
    """An experiment and a cursor. Only `seek`, `advance` and `finish` move the cursor."""

    experiment: Experiment
    state: State
    language: Language
    view: LinkView

    @abstractmethod
    def link(self) -> Link:
        """An address that opens the workbench at this step."""

    @abstractmethod
    def _move(self, goal: int, wait: Wait) -> None: ...

    @abstractmethod
    def _diagnose(self) -> Diagnosis: ...

    @abstractmethod
    def _metrics(self, test: bool) -> Metrics | None: ...

    @abstractmethod
    def _curves(self) -> RunCurves: ...

    @abstractmethod
    def _figures(self, options: FigureOptions) -> FigureData: ...

    @abstractmethod
    def _records(self, first: int, last: int) -> Iterator[Record]: ...

    @abstractmethod
    def _solve(self, first: int, last: int, options: WorkingOptions) -> Solution: ...

    @abstractmethod
    def _tabulate(self, first: int, last: int, options: WorkingOptions) -> Steps: ...

    @abstractmethod
    def _answer(self, rows: Floats) -> tuple[Floats, Labels | None]: ...

    @abstractmethod
    def _mark(self, request: CheckRequest) -> CheckReport: ...

    @abstractmethod
    def _export(self, format: ExportFormat) -> bytes: ...

    def _heading(self) -> str:
        experiment, kind = self.experiment, str(self.experiment.model)
        if experiment.model == "layered":
            layers = self._layered_state().layers
            sizes = (len(layers[0].weights[0]), *(len(layer.weights) for layer in layers))
            kind = f"{'-'.join(map(str, sizes))} {experiment.learning.rule}"
        return f"{experiment.title}, {kind}" if experiment.title else kind

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._heading()}: step {self.step:,}, {self.status}>"

    def _repr_html_(self) -> str | None:
        try:
            return card(self, self._heading())
        except NeurostepError:
            # Its session is gone, and the plain form needs none.
            return None

    @property
    def step(self) -> int:
        """The cursor: how many samples have been presented. `advance` takes a step."""
        return self.state.step

    @property
    def status(self) -> Status:
        """ready (it can go on), converged, finished or diverged."""
        return self.state.status

    def _layered_state(self) -> LayeredState:
        with worded(self.language):
            if not isinstance(self.state, LayeredState):
                raise Refusal("layered_only", "model")
            return self.state

    @property
    def error(self) -> float | None:
        """The loss, summed over the training samples."""
        return self._layered_state().error

    @property
    def weights(self) -> list[Floats]:
        """A matrix for each layer, with one row for each neuron."""
        return [np.array(layer.weights) for layer in self._layered_state().layers]

    @property
    def offsets(self) -> list[Floats]:
        """Each layer's thresholds or biases; empty where the network has none."""
        return [np.array(layer.offsets or []) for layer in self._layered_state().layers]

    def seek(self, step: int) -> Self:
        """Go to a step, forwards or backwards, but not beyond the run's ends.

        An interrupt leaves the run at the step that it had reached.
        """
        with calling(self.language) as wait:
            try:
                self._move(_clamped(step, "step"), wait)
            except KeyboardInterrupt as interrupt:
                interrupt.args = (say(self.language, "library.interrupted", step=self.step),)
                vars(interrupt)["run"] = self
                raise
        return self

    def advance(self, steps: int = 1) -> Self:
        """Take that many steps. A negative count goes back."""
        with worded(self.language):
            return self.seek(self.step + whole(steps, "steps"))

    def finish(self) -> Self:
        """Train to the end."""
        return self.seek(MAX_STEP)

    def _range(self, first: int, last: int) -> tuple[int, int]:
        first, last = _clamped(first, "first"), _clamped(last, "last")
        if last < first:
            raise Refusal("range_backwards", "last", first=first)
        return first, last

    def records(self, first: int = 1, last: int = MAX_STEP) -> Iterator[Record]:
        """What each step does, in any model. Records are made only as they are read."""
        with worded(self.language):
            yield from self._records(*self._range(max(first, 1), last))

    def trace(self, first: int = 1, last: int = MAX_STEP) -> Iterator[TracedStep]:
        """The records of a layered network, which a notebook shows as worked solutions."""
        self._layered_state()
        for record in self.records(first, last):
            assert isinstance(record, StepRecord)
            yield TracedStep.of(record, self.explain)

    def explain(self, step: int | None = None, last: int | None = None, **options: Any) -> Solution:
        """The worked solution of a step (by default the cursor's), or of those up to `last`."""
        first = self.step if step is None else step
        with calling(self.language):
            steps = self._range(first, first if last is None else last)
            return self._solve(*steps, WorkingOptions(**options))

    def table(self, first: int = 0, last: int | None = None, **options: Any) -> Steps:
        """The table of steps; by default, of the 20 after `first`."""
        with calling(self.language):
            steps = self._range(first, first + 20 if last is None else last)
            return self._tabulate(*steps, WorkingOptions(**options))

    def metrics(self, test: bool = False) -> Metrics | None:
        """Accuracy and confusion, or R², on the training rows or on those held out."""
        with calling(self.language):
            return self._metrics(test)

    def curve(self) -> Floats:
        """Rows of step, training error and test error (NaN if none), up to the cursor."""
        self._layered_state()
        with calling(self.language):
            curves = self._curves()
        return np.array([curves.steps, *curves.values[:2]], dtype=np.float64).T

    def figures(self, size: int = 100, **options: Any) -> FigureData:
        """The decision map on a grid of `size` points a side, and the neurons' lines.

        `axes`, `bounds` and `layer` choose the plane and whose outputs it holds.
        """
        with calling(self.language):
            return self._figures(FigureOptions(step=self.step, size=size, **plain(options)))

    def diagnose(self) -> Findings:
        """Why the run is not learning, if it is not."""
        with calling(self.language):
            return Findings(**dict(self._diagnose()), language=self.language)

    def _respond(self, inputs: ArrayLike) -> tuple[Floats, Labels | None]:
        with calling(self.language):
            width = self._input_count
            assert self.experiment.model == "layered"
            inputs = in_order(inputs, self.experiment.data.input_names)
            rows = as_rows(inputs, "inputs")
            # A flat list is one sample, unless a sample is one number.
            rows = rows.T if np.ndim(inputs) == 1 and width > 1 else rows
            if rows.shape[1] != width:
                raise Refusal("input_width", "inputs", given=rows.shape[1], expected=width)
            return self._answer(rows)

    @cached_property
    def _input_count(self) -> int:
        if self.experiment.model != "layered":
            raise Refusal("layered_only", "model")
        return int(load_dataset(self.experiment).raw.shape[1])

    def predict(self, inputs: ArrayLike) -> Floats:
        """One row of outputs for each row of raw inputs. `classify` gives labels."""
        return self._respond(inputs)[0]

    def classify(self, inputs: ArrayLike) -> Labels:
        """Each row's class or winning neuron; None where no one class fits."""
        classes = self._respond(inputs)[1]
        with worded(self.language):
            if classes is None:
                raise Refusal("no_classes")
            return classes

    def check(
        self, answers: Sequence[Answer | Mapping[str, Any]], decimals: int = 3, start: int = 0
    ) -> Marks:
        """Mark numbers worked by hand from step `start`, and name the slip behind a wrong one."""
        with calling(self.language):
            asked = {"answers": plain(answers), "decimals": decimals, "start": start}
            return Marks(**dict(self._mark(CheckRequest(experiment=self.experiment, **asked))))

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the network at this step, as the suffix says: .json, .py or .onnx."""
        with calling(self.language):
            write_file(Path(path), self._export(format_of(Path(path))))
