"""POST /checks: mark a student's numbers, with nothing stored."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from neurostep.checks.givens import Givens, givens
from neurostep.checks.report import CheckReport, report
from neurostep.services import AppServices, Services
from neurostep.studying import studied
from neurostep.wording import RequestedLanguage
from neurostep_engine import Experiment, Refusal
from neurostep_engine.document import Part, Step
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.marking.answers import Answer, Decimals
from neurostep_engine.marking.marker import marking
from neurostep_engine.studies.pacing import Result, Work

router = APIRouter(prefix="/checks", tags=["checks"])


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


async def in_slices(
    work: Callable[[Trainer], Work[Result]],
    experiment: Experiment,
    last_step: int,
    request: Request,
    services: AppServices,
) -> Result:
    """Do work on a new trainer, taking turns with other callers and within the server's limit."""
    if not isinstance(experiment, LayeredExperiment):
        raise Refusal("layered_only", "model")
    workers = services.workers
    trainer = await workers.run(lambda: Trainer(experiment))
    workers.admit(trainer, min(last_step, trainer.last_step) * trainer.step_cost, "answers")
    return await studied(work(trainer), trainer, "answers", request, services)


@router.post("", response_model=CheckReport)
async def check(
    body: CheckRequest, request: Request, services: Services, language: RequestedLanguage
) -> CheckReport:
    """Mark each number, find the first wrong one, and name the slip behind it."""
    marked = await in_slices(
        lambda trainer: marking(trainer, body.answers, body.decimals, body.start),
        body.experiment,
        max(answer.step for answer in body.answers),
        request,
        services,
    )
    return report(marked, body.experiment, language)


@router.post("/givens", response_model=Givens)
async def list_givens(body: GivensRequest, request: Request, services: Services) -> Givens:
    """The weights at `start`, and the samples of the steps that follow."""
    return await in_slices(
        lambda trainer: givens(trainer, body.start, body.steps),
        body.experiment,
        body.start,
        request,
        services,
    )
