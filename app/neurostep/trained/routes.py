"""A trained network as a file, from a posted experiment or from a session."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from neurostep.services import Services
from neurostep.sessions.routes import NamedSession
from neurostep.trained.formats import KINDS, ExportFormat, exported
from neurostep.trained.network import TrainedNetwork, layered, network_of
from neurostep_engine import Experiment, start
from neurostep_engine.document import MAX_STEP, Part, Step
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.marking.stretches import reach

router = APIRouter(tags=["exports"])
_FILES: dict[int | str, dict[str, Any]] = {
    200: {"content": {kind.media_type: {} for kind in KINDS.values()}}
}


class NetworkExportRequest(Part):
    experiment: Experiment
    step: Step | None = None
    """Default: the run's end."""
    format: ExportFormat = "json"


def _file(trainer: Trainer, format: ExportFormat) -> Response:
    suffix, media_type = KINDS[format]
    headers = {"content-disposition": f'attachment; filename="network{suffix}"'}
    return Response(exported(network_of(trainer), format), 200, headers, media_type)


@router.post("/exports", response_model=TrainedNetwork, responses=_FILES)
async def export_run(body: NetworkExportRequest, request: Request, services: Services) -> Response:
    """Train, and return the network as JSON, a Python file that needs only NumPy, or ONNX."""
    workers = services.workers
    trainer = layered(await workers.run(lambda: start(body.experiment)))
    step, field = (MAX_STEP, "stop") if body.step is None else (body.step, "step")
    workers.admit(trainer, min(step, trainer.last_step) * trainer.step_cost, field)
    await workers.drain(trainer, reach(trainer, step), field, request.is_disconnected)
    return await workers.run(lambda: _file(trainer, body.format))


@router.get("/sessions/{id}/export", response_model=TrainedNetwork, responses=_FILES)
async def export_session(
    session: NamedSession,
    request: Request,
    services: Services,
    format: ExportFormat = "json",
    step: Annotated[int | None, Query(ge=0, le=MAX_STEP, description="Default: the cursor")] = None,
) -> Response:
    """The session's network, in the same formats. Its cursor stays where it is."""
    visit = session.reading() if step is None else session.visiting(step, request.is_disconnected)
    async with visit as timeline:
        return await services.workers.run(lambda: _file(layered(timeline.machine), format))
