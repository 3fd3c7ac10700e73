"""A model's state with other fields beside it, as JSON."""

from typing import Any

from pydantic_core import to_json

from neurostep_engine.machine import BaseState


def state_json(state: BaseState, **beside: Any) -> bytes:
    return to_json({**beside, **state.__dict__}, inf_nan_mode="null")
