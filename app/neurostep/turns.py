"""Gives each request its account with the workers, and makes large bodies take turns."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from neurostep.work import Workers
from neurostep_engine import Refusal

_LARGE_BYTES = 500_000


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
                if not message.get("more_body"):
                    account.mark_slow()
                    await workers.wait_for_turn()
            return message

        try:
            with workers.account() as account:
                await self._app(scope, receive_in_turn, send)
        finally:
            self._room += received
