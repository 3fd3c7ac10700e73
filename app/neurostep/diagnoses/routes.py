"""Why a run is not learning: at its end, or at a step of a session."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Query, Request

from neurostep.diagnoses.report import Diagnosis, report
from neurostep.services import AppServices, Services
from neurostep.sessions.routes import NamedSession
from neurostep.wording import Language, RequestedLanguage
from neurostep_engine import Experiment, Refusal, Timeline
from neurostep_engine.diagnosis.case import Case
from neurostep_engine.diagnosis.findings import Finding, diagnose
from neurostep_engine.document import MAX_STEP, Part
from neurostep_engine.layered.trainer import Trainer

router = APIRouter(tags=["diagnoses"])


class DiagnosisRequest(Part):
    experiment: Experiment


def _trainer_of(timeline: Timeline) -> Trainer:
    if not isinstance(timeline.machine, Trainer):
        raise Refusal("layered_only", "model")
    return timeline.machine


async def _examine(
    case: Case, request: Request, services: AppServices, language: Language
) -> Diagnosis:
    findings: list[Finding] = []

    def slices() -> Iterator[None]:
        findings.extend((yield from diagnose(case)))

    await services.workers.drain(case.now, slices(), "stop", request.is_disconnected)
    return report(case.now.step, findings, language)


@router.post("/diagnoses", response_model=Diagnosis)
async def diagnose_run(
    body: DiagnosisRequest, request: Request, services: Services, language: RequestedLanguage
) -> Diagnosis:
    """Train to the end, and say what is wrong. A healthy run has no findings."""
    workers = services.workers
    timeline = await workers.run(lambda: Timeline(body.experiment))
    trainer = _trainer_of(timeline)
    workers.admit(trainer, timeline.replay_cost(MAX_STEP), "stop")
    await workers.drain(trainer, timeline.seeking(MAX_STEP), "stop", request.is_disconnected)
    return await _examine(await workers.run(lambda: Case(trainer)), request, services, language)


@router.get("/sessions/{id}/diagnosis", response_model=Diagnosis)
async def diagnose_session(
    session: NamedSession,
    request: Request,
    services: Services,
    language: RequestedLanguage,
    step: Annotated[int | None, Query(ge=0, le=MAX_STEP, description="Default: the cursor")] = None,
) -> Diagnosis:
    """The session's cursor stays where it is."""
    visit = session.reading() if step is None else session.visiting(step, request.is_disconnected)
    async with visit as timeline:
        case = await services.workers.run(lambda: Case(_trainer_of(timeline)))
    return await _examine(case, request, services, language)
