"""POST /checks: mark a student's numbers, with nothing stored."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from neurostep.checks.report import CheckReport, report
from neurostep.services import Services
from neurostep.wording import RequestedLanguage
from neurostep_engine import Experiment, Refusal
from neurostep_engine.document import Part
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.marking.answers import Answer, Decimals
from neurostep_engine.marking.marker import mark

router = APIRouter(tags=["checks"])


class CheckRequest(Part):
    experiment: Experiment
    answers: Annotated[list[Answer], Field(min_length=1, max_length=2000)]
    decimals: Decimals = 3
    """Decimal places; for a change or a δ, significant figures."""


@router.post("/checks", response_model=CheckReport)
async def check(body: CheckRequest, services: Services, language: RequestedLanguage) -> CheckReport:
    """Mark each number, find the first wrong one, and name the slip behind it."""
    experiment = body.experiment
    if not isinstance(experiment, LayeredExperiment):
        raise Refusal("layered_only", "model")
    marking = await services.workers.run(lambda: mark(experiment, body.answers, body.decimals))
    return report(marking, language)
