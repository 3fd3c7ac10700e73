"""Runs the app under uvicorn."""

import socket
import sys

import segno
import typer
import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

from neurostep.app import create_app
from neurostep.links.network import network_host
from neurostep.sessions.pacing import RECEIPTS, Receipts
from neurostep.settings import Settings

# The addresses that mean "every interface", and how this machine reaches them.
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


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


def _invite_the_room(settings: Settings, port: int) -> None:
    if not (settings.public_url or settings.network_host):
        typer.echo("No local network was found. Join one, or set NEUROSTEP_NETWORK_HOST.")
        return
    url = str(settings.public_url or f"http://{settings.network_host}:{port}")
    typer.echo(f"Others on this network can open {url}")
    # Not every console's encoding has the half blocks of the compact form.
    segno.make_qr(url).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
    sys.stdout.flush()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, settings: Settings) -> None:
        super().__init__(config)
        self._settings = settings

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        bound, port = self.servers[0].sockets[0].getsockname()[:2]
        host = _EVERYWHERE.get(bound, bound)
        typer.echo(f"Neurostep is ready at http://{f'[{host}]' if ':' in host else host}:{port}")
        if bound == "0.0.0.0":
            _invite_the_room(self._settings, port)


def run_server(host: str, port: int) -> None:
    settings = Settings()
    if host == "0.0.0.0":
        settings.network_host = settings.network_host or network_host()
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
    _Server(config, settings).run()
