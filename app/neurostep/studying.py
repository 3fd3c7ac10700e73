"""Runs one of the engine's studies on the workers, for as long as its caller waits."""

from collections.abc import Iterator

from fastapi import Request

from neurostep.services import AppServices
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
