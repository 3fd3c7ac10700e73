"""What the marker is asked."""

from typing import Annotated

from pydantic import Field

from neurostep_engine import Experiment
from neurostep_engine.document import Part, Step
from neurostep_engine.marking.answers import Answer, Decimals


class WorkedOn(Part):
    experiment: Experiment
    start: Step = 0
    """The step whose weights the student starts from."""


class CheckRequest(WorkedOn):
    answers: Annotated[list[Answer], Field(min_length=1, max_length=2000)]
    decimals: Decimals = 3
    """Decimal places; for a change or a δ, significant figures."""


class GivensRequest(WorkedOn):
    steps: Annotated[int, Field(ge=1, le=64)] = 1
