"""The library's errors, in plain words."""

import contextlib
import traceback
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from neurostep.problems import Problem, problem_of
from neurostep.wording import LANGUAGES, Language
from neurostep_engine.refusal import Refusal, refusal_from

_PACKAGE = str(Path(__file__).parents[1])


def brief_traceback(error: BaseException) -> list[str]:
    """The caller's own lines, and the message. IPython shows this in place of every frame."""
    lines = []
    # The first frame is IPython's, which ran the cell.
    for frame in traceback.extract_tb(error.__traceback__)[1:]:
        if frame.filename.startswith((_PACKAGE, contextlib.__file__)):
            break
        lines.append(f"----> {frame.lineno} {frame.line}")
    return [*lines, f"\x1b[31m{type(error).__name__}\x1b[0m: {error}".removesuffix(": ")]


class NeurostepError(Exception):
    """Its text names the field at fault, the cause and the mend. `code` suits programs."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem, self.code, self.field = problem, problem.code, problem.field

    def __str__(self) -> str:
        return self.problem.detail

    _render_traceback_ = brief_traceback


class ServerError(NeurostepError):
    """The server did not answer, or not as Neurostep does. The request itself may be sound."""


@contextlib.contextmanager
def worded(language: Language = "en") -> Iterator[None]:
    if language not in LANGUAGES:
        choices = {"given": language, "expected": ", ".join(LANGUAGES)}
        raise NeurostepError(
            problem_of(Refusal("invalid.literal_error", "language", **choices), "en")
        )
    try:
        yield
    except ValidationError as error:
        raise NeurostepError(problem_of(refusal_from(error.errors()), language)) from None
    except Refusal as refusal:
        raise NeurostepError(problem_of(refusal, language)) from None
