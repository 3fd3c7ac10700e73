"""One follower's websocket. It can choose what is drawn for it, and nothing else."""

import asyncio
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from neurostep.figures.view import View
from neurostep.live.audience import POLL_SECONDS, Audience, Edition
from neurostep.sessions.pacing import WINDOW
from neurostep.sessions.wire import NO_SESSION, incoming, send_frame, send_refusal
from neurostep.wording import language_of
from neurostep_engine import Refusal


class Follower:
    def __init__(self, websocket: WebSocket, audience: Audience) -> None:
        self._socket, self._audience = websocket, audience
        self._language = language_of(websocket)
        self._view = View()
        self._bell = asyncio.Event()
        # The serials of playing frames that it has yet to draw.
        self._undrawn: list[int] = []
        self._left = False

    async def serve(self) -> None:
        await self._socket.accept()
        reader = asyncio.create_task(self._read())
        self._audience.join(self._bell)
        try:
            with suppress(WebSocketDisconnect):
                await self._write()
        finally:
            self._audience.leave(self._bell)
            reader.cancel()

    async def _read(self) -> None:
        with suppress(WebSocketDisconnect):
            async for message in incoming(self._socket):
                if isinstance(message, Refusal):
                    await send_refusal(self._socket, message, self._language)
                elif message.type == "next":
                    stalled = len(self._undrawn) >= WINDOW
                    self._undrawn = [serial for serial in self._undrawn if serial > message.seen]
                    if stalled:
                        self._bell.set()
                elif message.type == "watch":
                    self._view = message.view
                    self._bell.set()
                else:
                    refusal = Refusal("read_only", status=403)
                    await send_refusal(self._socket, refusal, self._language, message.id)
        self._left = True
        self._bell.set()

    async def _write(self) -> None:
        audience = self._audience
        last: Edition | None = None
        while await self._bell.wait() and not self._left:
            self._bell.clear()
            if audience.ending:
                await send_refusal(self._socket, audience.ending, self._language)
                return await self._socket.close(NO_SESSION)
            current = last and (last.serial, last.framer.view) == (audience.serial, self._view)
            stalled = audience.playing and len(self._undrawn) >= WINDOW
            if current or stalled or not audience.serial:
                continue
            edition = await audience.edition(self._view, last)
            if not last or last.teacher_view != edition.teacher_view:
                await self._socket.send_text(f'{{"type":"view","view":{edition.teacher_view}}}')
            self._undrawn = [*self._undrawn, edition.serial] if edition.playing else []
            await send_frame(self._socket, edition.messages)
            if last and last.serial == edition.serial:
                # However fast it changes its view, it gets no more frames than the class does.
                await asyncio.sleep(POLL_SECONDS)
            last = edition
