"""A run's records as lines of NDJSON or CSV. The API and the command line both write these."""

from collections.abc import Iterator
from typing import Any, Literal

from neurostep_engine.cell.state import CellRecord
from neurostep_engine.document import Part
from neurostep_engine.graph.state import GraphRecord
from neurostep_engine.layered.state import Review, StepRecord
from neurostep_engine.machine import AnyMachine

TraceFormat = Literal["ndjson", "csv"]
_UPDATE_FIELDS = ("net", "probability", "before")


def records(machine: AnyMachine, last: int | None = None) -> Iterator[Part]:
    """Take the steps after the machine's own, up to `last` or the run's end."""
    while last is None or machine.step < last:
        before = machine.step
        machine.advance(1)
        if machine.step == before or (record := machine.record()) is None:
            return
        yield record


def _filled_out(record: Part, machine: AnyMachine) -> dict[str, Any]:
    """The record in a shape that is the same at every step of the run."""
    fields, experiment = record.model_dump(), machine.experiment
    match record:
        case StepRecord() if experiment.learning.adaptive_rate or experiment.learning.steepness:
            fields["review"] = fields["review"] or dict.fromkeys(Review.model_fields)
        case StepRecord():
            del fields["review"]
        case CellRecord():
            fields["arrivals"] = [0.0] * len(experiment.synapses)
            for arrival in record.arrivals:
                fields["arrivals"][arrival.synapse] += arrival.change
        case GraphRecord():
            updated = {update["node"]: update for update in fields["updates"]}
            fields["updates"] = [
                {name: updated.get(node, {}).get(name) for name in _UPDATE_FIELDS}
                for node in range(len(record.outputs))
            ]
            # A memory's weights never change, so they are no part of a table of steps.
            del fields["weights"]
    return fields


def _names(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _names(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from _names(inner, f"{path}[{index}]")
    else:
        yield path


def _cells(value: Any) -> Iterator[str]:
    for inner in value.values() if isinstance(value, dict) else value:
        if inner and type(inner) is list and type(inner[0]) is float:
            yield ",".join(map(repr, inner))
        elif isinstance(inner, (dict, list)):
            yield from _cells(inner)
        else:
            yield "" if inner is None else repr(int(inner) if isinstance(inner, bool) else inner)


def csv_lines(machine: AnyMachine, last: int | None = None) -> Iterator[str]:
    """Columns are named by their path in the record. No name or cell ever needs quotes."""
    headed = False
    for record in records(machine, last):
        fields = _filled_out(record, machine)
        if not headed:
            headed = True
            yield ",".join(_names(fields)) + "\n"
        yield ",".join(_cells(fields)) + "\n"
    if not headed:
        yield "step\n"


def trace_lines(machine: AnyMachine, format: TraceFormat, last: int | None = None) -> Iterator[str]:
    """A line for each step after the machine's own, with every digit."""
    if format == "csv":
        return csv_lines(machine, last)
    return (record.model_dump_json() + "\n" for record in records(machine, last))
