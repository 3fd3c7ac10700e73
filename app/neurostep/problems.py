"""Errors as RFC 9457 problem documents, in the caller's language."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from neurostep.wording import Language, catalogue, language_of, say
from neurostep_engine.refusal import Refusal, refusal_from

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


async def _reply(request: Request, error: Exception) -> Response:
    status, headers = None, None
    if isinstance(error, RequestValidationError):
        if error.errors()[0]["type"] == "json_invalid" or isinstance(error.body, bytes):
            error = Refusal("invalid.json_invalid")
        else:
            error = refusal_from([{**e, "loc": e["loc"][1:]} for e in error.errors()])
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        if isinstance(error.__cause__, Refusal):
            status, error = None, error.__cause__
        else:
            error = Refusal(
                {404: "no_page", 405: "wrong_method"}.get(status, "invalid.json_invalid")
            )
    assert isinstance(error, Refusal)
    problem = problem_of(error, language_of(request), status)
    return Response(problem.model_dump_json(), problem.status, headers, "application/problem+json")


def answer_errors_with_problems(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _reply)
