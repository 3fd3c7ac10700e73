"""POST /checks: mark a student's numbers, with nothing stored."""

from collections.abc import Callable

from fastapi import APIRouter, Request

from neurostep.checks.givens import Givens, givens
from neurostep.checks.report import CheckReport, report
from neurostep.checks.requests import CheckRequest, GivensRequest
from neurostep.services import AppServices, RequestedLanguage, Services
from neurostep.studying import studied
from neurostep_engine import Experiment
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.marking.marker import marking
from neurostep_engine.models import as_trainer, start
from neurostep_engine.studies.pacing import Result, Work

router = APIRouter(prefix="/checks", tags=["checks"])


async def _in_slices(
    work: Callable[[Trainer], Work[Result]],
    experiment: Experiment,
    last_step: int,
    request: Request,
    services: AppServices,
) -> Result:
    """Do work on a new trainer, taking turns with other callers and within the server's limit."""
    workers = services.workers
    trainer = await workers.run(lambda: as_trainer(start(experiment)))
    workers.admit(trainer, min(last_step, trainer.last_step) * trainer.step_cost, "answers")
    return await studied(work(trainer), trainer, "answers", request, services)


@router.post("", response_model=CheckReport)
async def check(
    body: CheckRequest, request: Request, services: Services, language: RequestedLanguage
) -> CheckReport:
    """Mark each number, find the first wrong one, and name the slip behind it."""
    marked = await _in_slices(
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
    return await _in_slices(
        lambda trainer: givens(trainer, body.start, body.steps),
        body.experiment,
        body.start,
        request,
        services,
    )
