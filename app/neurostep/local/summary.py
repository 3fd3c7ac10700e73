"""A run at a glance: a few sentences, and for a notebook its error curve too."""

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from neurostep.wording import say
from neurostep_engine.layered.state import LayeredState
from neurostep_engine.numerics.compiler import Floats

if TYPE_CHECKING:
    from neurostep.local.base import BaseRun

_WIDTH, _HEIGHT, _LEFT, _TOP = 420, 120, 72, 12
# Both show on light and dark pages, and the dashes tell them apart without colour.
_STROKES = ('stroke="#3584e4"', 'stroke="#e66100" stroke-dasharray="5 3"')


def _say(run: "BaseRun", key: str, **values: Any) -> str:
    return say(run.language, f"terminal.{key}", **values)


def sentences(run: "BaseRun") -> Iterator[str]:
    """The status, and then the scores on the training rows and on those held out."""
    yield _say(run, f"status.{run.status}", step=run.step)
    if not isinstance(run.state, LayeredState):
        return
    for rows, error in (("training", run.state.error), ("test", run.state.test_error)):
        if error is not None:
            metrics = run.metrics(test=rows == "test")
            scores = {"error": error} | (
                metrics.model_dump(exclude={"confusion"}, exclude_none=True) if metrics else {}
            )
            said = (_say(run, name, value=value) for name, value in scores.items())
            yield _say(run, rows, scores=_say(run, "comma").join(said))


def _chart(curve: Floats, label: str) -> str:
    steps, top = curve[:, 0], np.nanmax(curve[:, 1:]) or 1.0
    right, bottom = _LEFT + _WIDTH, _TOP + _HEIGHT
    marks = [f'<path d="M{_LEFT} {_TOP}V{bottom}H{right}" stroke="currentColor" opacity=".3"/>']
    for errors, stroke in zip(curve.T[1:], _STROKES, strict=True):
        points = np.column_stack(
            [_LEFT + steps / steps[-1] * _WIDTH, bottom - errors / top * _HEIGHT]
        )
        listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in points if np.isfinite(y))
        marks.append(f'<polyline points="{listed}" {stroke} stroke-width="2"/>')
    ticks = (
        (_LEFT - 6, _TOP + 4, f"{top:.4g}"),
        (_LEFT - 6, bottom + 4, "0"),
        (right, bottom + 16, label),
    )
    marks += (f'<text x="{x}" y="{y}" fill="currentColor">{text}</text>' for x, y, text in ticks)
    size = f'viewBox="0 0 {right + 2} {bottom + 22}" style="width: {right + 2}px; max-width: 100%"'
    return f'<svg {size} fill="none" font-size="11" text-anchor="end">{"".join(marks)}</svg>'


def _key(stroke: str) -> str:
    return f'<svg width="26" height="8"><path d="M0 4H21" {stroke} stroke-width="2"/></svg>'


def card(run: "BaseRun", heading: str) -> str:
    status, *scores = sentences(run)
    lines = [f"<b>{escape(heading)}</b>", status]
    if run.status == "diverged":
        lines[1] = _say(run, "diverged", step=run.step)
    if scores and run.step:
        scores = [_key(stroke) + score for stroke, score in zip(_STROKES, scores, strict=False)]
        scores.append(_chart(run.curve(), say(run.language, "library.axis", step=run.step)))
    return "".join(f'<div style="line-height: 1.6">{line}</div>' for line in lines + scores)
