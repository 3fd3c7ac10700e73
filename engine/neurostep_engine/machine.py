"""All that a timeline, a session or a link knows about a model."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from neurostep_engine.document import Document, Part
from neurostep_engine.numerics.compiler import Floats

Status = Literal["ready", "converged", "finished", "diverged"]


class BaseState(Part):
    step: int
    status: Status


Doc = TypeVar("Doc", bound=Document)
State = TypeVar("State", bound=BaseState)


class Machine(ABC, Generic[Doc, State]):
    """A model at some step of its run. It starts at step 0 and only goes forwards."""

    experiment: Doc
    last_step: int
    """The step limit; the run may end sooner."""
    step_cost: int
    """Roughly the nanoseconds that a step takes, for sizing slices and limits."""
    record_size: int
    """Roughly how many numbers a record holds."""
    probe_period: int = 1
    """Once the curve cannot hold every step, it keeps multiples of this."""

    @property
    @abstractmethod
    def step(self) -> int: ...

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def advance(self, steps: int) -> None:
        """Run that many steps, or to the end. How a run is cut up never changes its bits."""

    @abstractmethod
    def snapshot(self) -> bytes:
        """Everything that later steps, and this step's state, depend on."""

    @abstractmethod
    def restore(self, snapshot: bytes) -> None: ...

    def bookmark(self) -> Callable[[], None]:
        """A call that comes back to this step. It is for keeping briefly, so need not be small."""
        return partial(self.restore, self.snapshot())

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def record(self) -> Part | None:
        """What the last step did; None at step 0."""

    @abstractmethod
    def probe(self) -> Floats:
        """The few numbers that are plotted against time."""

    @property
    def may_end_early(self) -> bool:
        """Whether the document has a stop condition besides its step limit."""
        return False

    def agrees_until(self, other: Document) -> int:
        """The first step at which a run of `other` may differ from this one."""
        same = other.model_copy(update={"title": self.experiment.title}) == self.experiment
        return self.last_step + 1 if same else 0


AnyMachine = Machine[Any, Any]
