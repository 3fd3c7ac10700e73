"""Runs a study or a replay on the workers, for as long as its caller waits."""

from collections.abc import Iterator

from fastapi import Request

from neurostep.progress import note_progress
from neurostep.services import AppServices
from neurostep_engine import Experiment, Refusal, Timeline
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.machine import AnyMachine
from neurostep_engine.models import as_trainer
from neurostep_engine.studies.pacing import Result, Work


def _slices(work: Work[Result], request: Request, results: list[Result]) -> Iterator[None]:
    def keeping_result() -> Work[None]:
        results.append((yield from work))

    for share in keeping_result():
        if share is not None:
            note_progress(request, share)
        yield


async def studied(
    work: Work[Result], trainer: AnyMachine, field: str, request: Request, services: AppServices
) -> Result:
    """`field` is blamed if the work goes over the server's limit."""
    results: list[Result] = []
    slices = _slices(work, request, results)
    await services.workers.drain(trainer, slices, field, request.is_disconnected)
    return results[0]


async def worked(work: Work[Result], request: Request, services: AppServices) -> Result:
    """For work with no run behind it, whose size has a limit of its own."""
    results: list[Result] = []
    slices = _slices(work, request, results)
    while not await request.is_disconnected():
        if await services.workers.run(lambda: next(slices, True)):
            note_progress(request, None)
            return results[0]
    raise Refusal("caller_left")


async def sought(
    experiment: Experiment, step: int, field: str, request: Request, services: AppServices
) -> Timeline:
    """A posted experiment's timeline, at a step."""
    workers = services.workers
    timeline = await workers.run(lambda: Timeline(experiment))
    workers.admit(timeline.machine, timeline.replay_cost(step), field)
    shares = (timeline.step / min(step, timeline.end) for _ in timeline.seeking(step))
    await studied(shares, timeline.machine, field, request, services)
    note_progress(request, None)
    return timeline


def layered(timeline: Timeline) -> Trainer:
    return as_trainer(timeline.machine)
