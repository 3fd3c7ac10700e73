"""What a run offers, whether it is in this process or on a server."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from neurostep.checks.report import CheckReport
from neurostep.diagnoses.report import Diagnosis
from neurostep.explanations.shapes import WorkingOptions
from neurostep.links.moment import LinkView
from neurostep.local.errors import worded
from neurostep.local.numbers import as_rows, plain
from neurostep.local.shown import Link, Solution, Steps, TracedStep
from neurostep.trained.formats import KINDS, ExportFormat
from neurostep.trained.predictions import Label, NetworkAnswers
from neurostep.wording import Language
from neurostep_engine import Experiment, Refusal
from neurostep_engine.cell.state import CellRecord
from neurostep_engine.document import MAX_STEP
from neurostep_engine.graph.state import GraphRecord
from neurostep_engine.layered.dataset import load_dataset
from neurostep_engine.layered.state import LayeredState, Matrix, StepRecord
from neurostep_engine.machine import Status
from neurostep_engine.marking.answers import Answer
from neurostep_engine.models import State
from neurostep_engine.numerics.compiler import Floats

if TYPE_CHECKING:
    from neurostep.checks.routes import CheckRequest

Record = StepRecord | CellRecord | GraphRecord


def format_of(path: Path) -> ExportFormat:
    for format, kind in KINDS.items():
        if path.suffix.lower() == kind.suffix:
            return format
    raise Refusal("export_suffix", given=path.name)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refusal("file_unwritable", path=path, reason=error.strerror) from None


class BaseRun(ABC):
    """An experiment and a cursor. Only `seek`, `advance` and `finish` move the cursor."""

    experiment: Experiment
    state: State
    language: Language
    view: LinkView

    @abstractmethod
    def seek(self, step: int) -> Self:
        """Go to a step, forwards or backwards, but not beyond the run's ends."""

    @abstractmethod
    def diagnose(self) -> Diagnosis:
        """Why the run is not learning, if it is not."""

    @abstractmethod
    def link(self) -> Link:
        """An address that opens the workbench at this step."""

    @abstractmethod
    def _records(self, first: int, last: int) -> Iterator[Record]: ...

    @abstractmethod
    def _solve(self, first: int, last: int, options: WorkingOptions) -> Solution: ...

    @abstractmethod
    def _tabulate(self, first: int, last: int, options: WorkingOptions) -> Steps: ...

    @abstractmethod
    def _answer(self, inputs: Matrix) -> NetworkAnswers: ...

    @abstractmethod
    def _mark(self, request: "CheckRequest") -> CheckReport: ...

    @abstractmethod
    def _export(self, format: ExportFormat) -> bytes: ...

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.experiment.title!r}: step {self.step}, {self.status}>"

    @property
    def step(self) -> int:
        return self.state.step

    @property
    def status(self) -> Status:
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

    def advance(self, steps: int = 1) -> Self:
        """A negative count goes back."""
        return self.seek(self.step + steps)

    def finish(self) -> Self:
        return self.seek(MAX_STEP)

    def _range(self, first: int, last: int) -> tuple[int, int]:
        first, last = (min(max(int(end), 0), MAX_STEP) for end in (first, last))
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
        with worded(self.language):
            steps = self._range(first, first if last is None else last)
            return self._solve(*steps, WorkingOptions(**options))

    def table(self, first: int = 0, last: int | None = None, **options: Any) -> Steps:
        """The table of steps; by default, of the 20 after `first`."""
        with worded(self.language):
            steps = self._range(first, first + 20 if last is None else last)
            return self._tabulate(*steps, WorkingOptions(**options))

    def _respond(self, inputs: ArrayLike) -> NetworkAnswers:
        with worded(self.language):
            rows = as_rows(inputs, "inputs")
            # A flat list is one sample, unless a sample is one number.
            is_one_sample = np.ndim(inputs) == 1 and self._input_count > 1
            return self._answer((rows.T if is_one_sample else rows).tolist())

    @cached_property
    def _input_count(self) -> int:
        if self.experiment.model != "layered":
            raise Refusal("layered_only", "model")
        return int(load_dataset(self.experiment).raw.shape[1])

    def predict(self, inputs: ArrayLike) -> Floats:
        """One row of outputs for each row of raw inputs."""
        return np.array(self._respond(inputs).outputs)

    def classify(self, inputs: ArrayLike) -> list[Label | None]:
        """Each row's class or winning neuron; None where no one class fits."""
        classes = self._respond(inputs).classes
        with worded(self.language):
            if classes is None:
                raise Refusal("no_classes")
            return classes

    def check(
        self, answers: Sequence[Answer | Mapping[str, Any]], decimals: int = 3, start: int = 0
    ) -> CheckReport:
        """Mark numbers worked by hand from step `start`, and name the slip behind a wrong one."""
        # Routes bring in the database's packages, which no other local work needs.
        from neurostep.checks.routes import CheckRequest

        with worded(self.language):
            asked = {"answers": plain(answers), "decimals": decimals, "start": start}
            return self._mark(CheckRequest(experiment=self.experiment, **asked))

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the network at this step, as the suffix says: .json, .py or .onnx."""
        with worded(self.language):
            write_file(Path(path), self._export(format_of(Path(path))))
