"""Errors as RFC 9457 problem documents, in the caller's language."""

from http import HTTPStatus

from pydantic import BaseModel

from neurostep.wording import Language, catalogue, say
from neurostep_engine.refusal import Refusal

MEDIA_TYPE = "application/problem+json"
# A code's status is 422 unless it is listed here, or its refusal has a `status` among its values.
_STATUS = {"no_session": 404, "no_lesson": 404, "body_too_large": 413, "caller_left": 408}


class Problem(BaseModel):
    title: str
    status: int
    detail: str
    """The field at fault, then the cause and its mend."""
    code: str
    field: str
    message: str
    """The detail without the field, to show beside that field."""


def problem_of(refusal: Refusal, language: Language, status: int | None = None) -> Problem:
    key = f"errors.{refusal.code}"
    if key not in catalogue(language):
        key = "errors.invalid.other"
    # Users' text may hold half of a surrogate pair, which JSON cannot carry back.
    message, field = (
        text.encode(errors="replace").decode()
        for text in (
            say(language, key, **refusal.values),
            refusal.field.removeprefix("experiment."),
        )
    )
    status = status or refusal.values.get("status") or _STATUS.get(refusal.code, 422)
    return Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        detail=f"{field}: {message}" if field else message,
        code=refusal.code,
        field=field,
        message=message,
    )
