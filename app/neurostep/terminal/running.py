"""`neurostep run`: a table for people, and JSON or CSV for programs."""

import sys
from collections.abc import Iterator

from neurostep.explanations.digits import as_text, rounded
from neurostep.local.run import Run
from neurostep.local.shown import aligned
from neurostep.replies import state_json
from neurostep.terminal.commands import RunFormat
from neurostep.terminal.job import Exit, Job
from neurostep.traces.rows import TraceFormat, csv_lines, trace_lines
from neurostep_engine import Refusal
from neurostep_engine.document import MAX_STEP
from neurostep_engine.layered.state import LayeredState

# A longer run shows only its two ends, unless the first step is named.
_MOST_ROWS, _END_ROWS = 60, 8
_MOST_TABLE_ROWS = 10_000


def _grid(run: Run, first: int, last: int, decimals: int) -> list[list[str]]:
    if run.experiment.model == "layered":
        return run.table(first, last, decimals=decimals).grid()
    lines = csv_lines(run.machine_at(first - 1), last)
    headings, *rows = (line.rstrip("\n").split(",") for line in lines)
    return [
        headings,
        *([as_text(rounded(float(c), decimals)) if "." in c else c for c in row] for row in rows),
    ]


def _table(run: Run, first: int | None, decimals: int) -> str:
    if first is not None or run.step <= _MOST_ROWS:
        grid = _grid(run, min(first or 0, run.step), run.step, decimals)
    else:
        top = _grid(run, 0, _END_ROWS, decimals)
        bottom = _grid(run, run.step - _END_ROWS + 1, run.step, decimals)
        grid = [*top, ["⋮", *[""] * (len(top[0]) - 1)], *bottom[1:]]
    filled = [column for column in zip(*grid, strict=True) if any(column[1:])]
    return aligned([list(row) for row in zip(*filled, strict=True)])


def _summary(job: Job) -> Iterator[str]:
    run = job.run
    yield job.say(f"status.{run.status}", step=run.step)
    if not isinstance(run.state, LayeredState):
        return
    for rows, error in (("training", run.state.error), ("test", run.state.test_error)):
        if error is not None:
            metrics = run.metrics(test=rows == "test")
            scores = {
                "error": error,
                **(metrics.model_dump(exclude={"confusion"}) if metrics else {}),
            }
            said = (
                job.say(name, value=value) for name, value in scores.items() if value is not None
            )
            yield job.say(rows, scores=job.say("comma").join(said))


def _stream(job: Job, format: TraceFormat, first: int, goal: int) -> Exit:
    machine = job.run_to(max(first, 1) - 1, 0).timeline.machine

    def writing() -> Iterator[int]:
        for line in trace_lines(machine, format, goal):
            sys.stdout.write(line)
            yield machine.step

    job.follow(writing(), goal, shown=not sys.stdout.isatty())
    return job.verdict(machine.state())


def print_run(
    job: Job, format: RunFormat, first: int | None, last: int | None, decimals: int
) -> Exit:
    goal = job.goal(last, MAX_STEP)
    if first is not None and goal < first:
        raise Refusal("range_backwards", "--last", first=first)
    if format == "csv" or format == "ndjson":
        return _stream(job, format, first or 1, goal)
    run = job.run_to(goal, goal)
    if first is not None and run.step - first >= _MOST_TABLE_ROWS:
        raise Refusal("too_many_rows", "--first", limit=_MOST_TABLE_ROWS)
    if format == "json":
        trace = [] if first is None or run.step < max(first, 1) else run.records(first, run.step)
        print(state_json(run.state, experiment=run.experiment, trace=list(trace)).decode())
    else:
        print(_table(run, first, decimals), "", *_summary(job), sep="\n")
    return job.verdict(run.state)
