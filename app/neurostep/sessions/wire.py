"""Reading from and writing to a websocket, for drivers and followers alike."""

from collections.abc import AsyncIterator

from fastapi import WebSocket
from pydantic import ValidationError
from pydantic_core import to_json

from neurostep.problems import problem_of
from neurostep.sessions.messages import CLIENT_MESSAGE, ClientMessage
from neurostep.wording import Language
from neurostep_engine.refusal import Refusal, refusal_from

NO_SESSION, TRY_AGAIN = 4404, 1013


def is_outage(refusal: Refusal) -> bool:
    """Whether the same request may well succeed in a moment."""
    return refusal.values.get("status") == 503


async def incoming(socket: WebSocket) -> AsyncIterator[ClientMessage | Refusal]:
    """Each message, or what is wrong with it, until the client leaves."""
    while (event := await socket.receive())["type"] == "websocket.receive":
        try:
            yield CLIENT_MESSAGE.validate_json(event.get("text") or event.get("bytes") or "")
        except ValidationError as error:
            yield refusal_from([{**e, "loc": e["loc"][1:]} for e in error.errors()])


async def send_frame(socket: WebSocket, frame: list[str | bytes]) -> None:
    for message in frame:
        if isinstance(message, bytes):
            await socket.send_bytes(message)
        else:
            await socket.send_text(message)


async def send_refusal(
    socket: WebSocket, refusal: Refusal, language: Language, reply_to: int | None = None
) -> None:
    problem = problem_of(refusal, language)
    await socket.send_text(
        to_json({"type": "error", "reply_to": reply_to, **dict(problem)}).decode()
    )
