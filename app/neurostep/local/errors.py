"""The library's errors, in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from neurostep.problems import Problem, problem_of
from neurostep.wording import LANGUAGES, Language
from neurostep_engine.refusal import Refusal, refusal_from


class NeurostepError(Exception):
    """Its text names the field at fault, the cause and the mend. `code` suits programs."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem, self.code, self.field = problem, problem.code, problem.field

    def __str__(self) -> str:
        return self.problem.detail


class ServerError(NeurostepError):
    """The server did not answer, or not as Neurostep does. The request itself may be sound."""


@contextmanager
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
