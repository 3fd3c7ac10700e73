"""`neurostep check`: a file of answers in, and marks out."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from neurostep.checks.report import layer_sizes
from neurostep.checks.requests import CheckRequest
from neurostep.local.files import read_file, read_json
from neurostep.local.shown import Marks
from neurostep.terminal.job import Exit, Job
from neurostep_engine.marking.answers import Answer


def _shortened(numbers: Any) -> Any:
    return list(map(_shortened, numbers)) if isinstance(numbers, list) else float(f"{numbers:.6g}")


def _lines(job: Job, answers: list[Answer], report: Marks) -> Iterator[str]:
    key = "mark_in_layer" if len(layer_sizes(job.run.experiment)) > 1 else "mark"
    for answer, mark in zip(answers, report.marks, strict=True):
        place = {"step": answer.step, "layer": answer.layer + 1, "quantity": answer.quantity}
        expected = json.dumps(_shortened(mark.expected))
        yield job.say(key, **place, verdict=job.say(f"verdict.{mark.verdict}", right=expected))
    yield f"\n{report}"


def print_check(job: Job, given: Path | bytes, decimals: int | None, as_json: bool) -> Exit:
    """The file is a list of answers, or the body of POST /checks."""
    content = read_json(read_file(given) if isinstance(given, Path) else given)
    body = content if isinstance(content, dict) else {"answers": content}
    precision = {} if decimals is None else {"decimals": decimals}
    asked = CheckRequest.model_validate({**body, **precision, "experiment": job.run.experiment})
    report = job.run.check(asked.answers, asked.decimals, asked.start)
    job.print(
        report.model_dump_json() if as_json else "\n".join(_lines(job, asked.answers, report))
    )
    return Exit.FINE if report.correct else Exit.WRONG
