"""The data behind the figures, for a posted experiment or for a session."""

from fastapi import APIRouter, Request

from neurostep.figures.arrays import FigureData, FigureOptions, RunCurves, figure_data, run_curves
from neurostep.services import Services
from neurostep.sessions.routes import NamedSession, StepOrCursor
from neurostep.studying import layered, sought, studied
from neurostep_engine import Experiment
from neurostep_engine.document import MAX_STEP, Part, Step

router = APIRouter(tags=["figures"])


class FigureRequest(FigureOptions):
    experiment: Experiment


class CurvesRequest(Part):
    experiment: Experiment
    step: Step | None = None
    """Default: the run's end."""


def _goal(step: int | None) -> tuple[int, str]:
    """The step to run to, and the field to blame if it is too far."""
    return (MAX_STEP, "stop") if step is None else (step, "step")


@router.post("/figures")
async def read_figures(body: FigureRequest, request: Request, services: Services) -> FigureData:
    """The decision map, the neurons' lines, each sample's output, and the metrics."""
    trainer = layered(await sought(body.experiment, *_goal(body.step), request, services))
    return await studied(figure_data(trainer, body), trainer, "size", request, services)


@router.post("/sessions/{id}/figures")
async def read_session_figures(
    body: FigureOptions, session: NamedSession, request: Request, services: Services
) -> FigureData:
    """The session's cursor stays where it is."""
    async with session.visiting(body.step, request.is_disconnected) as timeline:
        trainer = layered(timeline)
        return await studied(figure_data(trainer, body), trainer, "size", request, services)


@router.post("/curves")
async def read_curves(body: CurvesRequest, request: Request, services: Services) -> RunCurves:
    """What the page plots against time, for any model."""
    timeline = await sought(body.experiment, *_goal(body.step), request, services)
    return await services.workers.run(lambda: run_curves(timeline))


@router.get("/sessions/{id}/curves")
async def read_session_curves(
    session: NamedSession,
    request: Request,
    services: Services,
    step: StepOrCursor = None,
) -> RunCurves:
    """The session's cursor stays where it is."""
    async with session.visiting(step, request.is_disconnected) as timeline:
        return await services.workers.run(lambda: run_curves(timeline))
