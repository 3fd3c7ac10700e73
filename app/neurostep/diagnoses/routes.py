"""Why a run is not learning: at its end, or at a step of a session."""

from fastapi import APIRouter, Request

from neurostep.diagnoses.report import Diagnosis, report
from neurostep.services import AppServices, RequestedLanguage, Services
from neurostep.sessions.routes import NamedSession, StepOrCursor
from neurostep.studying import layered, sought, studied
from neurostep.wording import Language
from neurostep_engine import Experiment
from neurostep_engine.diagnosis.case import Case
from neurostep_engine.diagnosis.findings import diagnose
from neurostep_engine.document import MAX_STEP, Part

router = APIRouter(tags=["diagnoses"])


class DiagnosisRequest(Part):
    experiment: Experiment


async def _examine(
    case: Case, request: Request, services: AppServices, language: Language
) -> Diagnosis:
    findings = await studied(diagnose(case), case.now, "stop", request, services)
    return report(case.now.step, findings, language)


@router.post("/diagnoses", response_model=Diagnosis)
async def diagnose_run(
    body: DiagnosisRequest, request: Request, services: Services, language: RequestedLanguage
) -> Diagnosis:
    """Train to the end, and say what is wrong. A healthy run has no findings."""
    trainer = layered(await sought(body.experiment, MAX_STEP, "stop", request, services))
    case = await services.workers.run(lambda: Case(trainer))
    return await _examine(case, request, services, language)


@router.get("/sessions/{id}/diagnosis", response_model=Diagnosis)
async def diagnose_session(
    session: NamedSession,
    request: Request,
    services: Services,
    language: RequestedLanguage,
    step: StepOrCursor = None,
) -> Diagnosis:
    """The session's cursor stays where it is."""
    async with session.visiting(step, request.is_disconnected) as timeline:
        case = await services.workers.run(lambda: Case(layered(timeline)))
    return await _examine(case, request, services, language)
