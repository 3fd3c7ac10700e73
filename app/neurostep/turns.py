"""Gives each request its account with the workers, and makes large bodies take turns."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from neurostep.work import Workers
from neurostep_engine import Refusal

_LARGE_BYTES = 500_000


def _parse_politely(body: bytes) -> Any:
    # Only while Python code runs can another thread have a turn, so each number calls some.
    return json.loads(body, parse_float=lambda s: float(s), parse_int=lambda s: int(s))


class _PoliteRequest(Request):
    async def json(self) -> Any:
        body, workers = await self.body(), self.state.services.workers
        if len(body) <= _LARGE_BYTES:
            return await super().json()
        content = await workers.run(lambda: _parse_politely(body))
        if await self.is_disconnected():
            raise Refusal("caller_left")
        # FastAPI validates it next, on the event loop.
        await workers.wait_for_turn()
        return content


class _PoliteRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_politely(request: Request) -> Response:
            return await handle(_PoliteRequest(request.scope, request.receive))

        return handle_politely


def polite(router: APIRouter) -> APIRouter:
    """Its routes parse large bodies off the event loop, with no feature having to ask."""
    for route in router.routes:
        if type(route) is APIRoute and route.body_field:
            route.__class__ = _PoliteRoute
    return router


class Turns:
    def __init__(self, app: ASGIApp, max_open_body_bytes: int) -> None:
        self._app, self._room = app, max_open_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        workers: Workers = scope["state"]["services"].workers
        received = 0

        async def receive_in_turn() -> Message:
            nonlocal received
            message = await receive()
            size = len(message.get("body", b""))
            received, self._room = received + size, self._room - size
            if received > _LARGE_BYTES and message["type"] == "http.request":
                if self._room < 0:
                    raise Refusal("server_busy", status=429)
                account.expect_long_turn()
            return message

        try:
            with workers.account() as account:
                await self._app(scope, receive_in_turn, send)
        finally:
            self._room += received
