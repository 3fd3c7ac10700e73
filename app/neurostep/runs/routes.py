"""POST /runs: a whole run in one call, with nothing stored."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field
from pydantic_core import to_json

from neurostep.replies import state_json
from neurostep.services import Services
from neurostep.trained.predictions import answers_of
from neurostep_engine import Experiment, Refusal, start
from neurostep_engine.cell.state import CellRecord, CellState
from neurostep_engine.document import Part, Step
from neurostep_engine.graph.state import GraphRecord, GraphState
from neurostep_engine.layered.experiment import MAX_SAMPLES, Row
from neurostep_engine.layered.state import LayeredState, Matrix, StepRecord
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.machine import AnyMachine
from neurostep_engine.timeline import SLICE_NANOSECONDS

router = APIRouter(tags=["runs"])
_NUMBERS_PER_SLICE, _LARGE_TRACE_NUMBERS = 10_000, 500_000


class RunRequest(Part):
    experiment: Experiment
    trace: Step = 0
    """How many steps' records to return, from the first."""
    predict: Annotated[list[Row], Field(max_length=MAX_SAMPLES)] = []
    """Raw inputs to put through the trained network."""


class RunReply(LayeredState):
    trace: list[StepRecord]
    predictions: Matrix
    predicted_classes: list[str | None] | None
    """Each prediction's name from `data.class_names`; null for an output that fits no class."""


class CellRunReply(CellState):
    trace: list[CellRecord]
    predictions: Matrix
    """Always empty."""


class GraphRunReply(GraphState):
    trace: list[GraphRecord]
    predictions: Matrix
    """Always empty."""


def _trace(machine: AnyMachine, count: int, limit: int, records: list[bytes]) -> Iterator[None]:
    numbers = 0
    while machine.step < count and machine.status == "ready":
        machine.advance(1)
        if machine.step == len(records):
            return
        # As text, a record takes a fraction of the memory that its objects do.
        records.append(to_json(machine.record()))
        numbers += machine.record_size
        if len(records) * machine.record_size > limit:
            raise _trace_too_long(machine, limit)
        if numbers > _NUMBERS_PER_SLICE:
            numbers = 0
            yield


def _trace_too_long(machine: AnyMachine, limit: int) -> Refusal:
    return Refusal("trace_too_long", "trace", limit=limit // machine.record_size)


def _finish(machine: AnyMachine) -> Iterator[None]:
    while True:
        machine.advance(max(1, SLICE_NANOSECONDS // machine.step_cost))
        if machine.status != "ready":
            return
        yield


def _class_names(trainer: Trainer, rows: Matrix) -> list[str | None] | None:
    if not (trainer.experiment.data.class_names and trainer.samples.codes.size):
        return None
    labels = answers_of(trainer, rows).classes or []
    return [None if label is None else str(label) for label in labels]


def _predict(machine: AnyMachine, rows: Matrix) -> dict[str, Any]:
    if isinstance(machine, Trainer):
        predictions = machine.predict(rows).tolist() if rows else []
        return {"predictions": predictions, "predicted_classes": _class_names(machine, rows)}
    if rows:
        raise Refusal("layered_only", "predict")
    return {"predictions": []}


@router.post("/runs", response_model=RunReply | CellRunReply | GraphRunReply)
async def run(body: RunRequest, request: Request, services: Services) -> Response:
    """Run to the end, and return the final state."""
    workers, limit = services.workers, services.settings.max_trace_numbers
    machine = await workers.run(lambda: start(body.experiment))
    workers.admit(machine, machine.last_step * machine.step_cost, "stop")
    traced = min(body.trace, machine.last_step)
    if traced * machine.record_size > limit and not machine.may_end_early:
        raise _trace_too_long(machine, limit)
    records: list[bytes] = []
    is_large = traced * machine.record_size > _LARGE_TRACE_NUMBERS
    async with workers.large_replies if is_large else nullcontext():
        for slices in (_trace(machine, traced, limit, records), _finish(machine)):
            await workers.drain(machine, slices, "stop", request.is_disconnected)
        rest = await workers.run(
            lambda: state_json(machine.state(), **_predict(machine, body.predict))
        )
        content = b'{"trace":[%b],%b' % (b",".join(records), rest.removeprefix(b"{"))
    return Response(content, media_type="application/json")
