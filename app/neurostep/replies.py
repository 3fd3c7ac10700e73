"""A model's state with other fields beside it, as a response."""

from typing import Any

from fastapi import Response

from neurostep.states import state_json
from neurostep_engine.machine import BaseState


def reply(state: BaseState, status_code: int = 200, **beside: Any) -> Response:
    return Response(state_json(state, **beside), status_code, media_type="application/json")
