"""A model's state with other fields beside it, as JSON."""

from typing import Any

from pydantic_core import to_json
from starlette.responses import Response

from neurostep_engine.machine import BaseState


def state_json(state: BaseState, **beside: Any) -> bytes:
    return to_json({**beside, **state.__dict__}, inf_nan_mode="null")


def reply(state: BaseState, status_code: int = 200, **beside: Any) -> Response:
    return Response(state_json(state, **beside), status_code, media_type="application/json")
