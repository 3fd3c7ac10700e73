"""Prints one JSON Schema of everything the page exchanges, from which its types are generated."""

import json
from typing import Any

from fastapi.routing import APIRoute
from pydantic import BaseModel, create_model

from neurostep.features import contributions
from neurostep.figures.view import View
from neurostep.problems import Problem
from neurostep.served import Served
from neurostep.sessions.frames import Frame, SceneMessage
from neurostep_engine.models import Experiment, State


def exchanged_schema() -> dict[str, object]:
    routes = (
        r
        for router in contributions("routes", "router")
        for r in router.routes
        if isinstance(r, APIRoute)
    )
    replies = [route.response_model for route in routes if route.response_model]
    kinds = [Frame, SceneMessage, View, Problem, Served, *replies]
    fields: dict[str, Any] = {f"kind_{index}": (kind, ...) for index, kind in enumerate(kinds)}
    fields |= {"experiment": (Experiment, ...), "state": (State, ...)}
    exchanged: type[BaseModel] = create_model("Exchanged", **fields)
    return exchanged.model_json_schema(mode="serialization")


if __name__ == "__main__":
    print(json.dumps(exchanged_schema()))
