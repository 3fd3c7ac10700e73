"""Runs a study or a replay on the workers, for as long as its caller waits."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager

from fastapi import Request

from neurostep.services import AppServices
from neurostep.sessions.session import Session
from neurostep_engine import Experiment, Refusal, Timeline
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.studies.pacing import Result, Work


async def studied(
    work: Work[Result], trainer: Trainer, field: str, request: Request, services: AppServices
) -> Result:
    """`field` is blamed if the work goes over the server's limit."""
    results: list[Result] = []

    def slices() -> Iterator[None]:
        results.append((yield from work))

    await services.workers.drain(trainer, slices(), field, request.is_disconnected)
    return results[0]


async def sought(
    experiment: Experiment, step: int, field: str, request: Request, services: AppServices
) -> Timeline:
    """A posted experiment's timeline, at a step."""
    workers = services.workers
    timeline = await workers.run(lambda: Timeline(experiment))
    workers.admit(timeline.machine, timeline.replay_cost(step), field)
    await workers.drain(timeline.machine, timeline.seeking(step), field, request.is_disconnected)
    return timeline


def session_at(
    session: Session, step: int | None, request: Request
) -> AbstractAsyncContextManager[Timeline]:
    """A session's timeline at a step, or else at its cursor, which stays where it is."""
    return session.reading() if step is None else session.visiting(step, request.is_disconnected)


def layered(timeline: Timeline) -> Trainer:
    if not isinstance(timeline.machine, Trainer):
        raise Refusal("layered_only", "model")
    return timeline.machine
