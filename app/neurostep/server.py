"""Runs the app under uvicorn."""

import socket

import typer
import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

from neurostep.app import create_app
from neurostep.sessions.pacing import RECEIPTS, Receipts
from neurostep.settings import Settings


class ReceiptProtocol(WebSocketsSansIOProtocol):
    """Lets the app follow a message with a ping, whose pong shows that the client has read it.

    ASGI hides pings, and awaiting `send` only shows that a message reached a buffer.
    """

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        self._receipts = Receipts(self._ping)
        self.scope["extensions"][RECEIPTS] = {"receipts": self._receipts}

    def _ping(self, serial: int) -> None:
        if not self.close_sent and not self.transport.is_closing():
            self.conn.send_ping(serial.to_bytes(8))
            self.transport.write(b"".join(self.conn.data_to_send()))

    def handle_pong(self, event: Frame) -> None:
        super().handle_pong(event)
        if len(event.data) == 8:
            self._receipts.seen = int.from_bytes(event.data)


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        host, port = self.servers[0].sockets[0].getsockname()[:2]
        typer.echo(f"Neurostep is ready at http://{f'[{host}]' if ':' in host else host}:{port}")


def run_server(host: str, port: int) -> None:
    settings = Settings()
    config = uvicorn.Config(
        create_app(settings),
        host=host,
        port=port,
        lifespan="on",
        ws=ReceiptProtocol,
        ws_max_size=settings.max_body_bytes,
        ws_per_message_deflate=False,
        # Paths hold session ids, which are secrets.
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=3,
    )
    _Server(config).run()
