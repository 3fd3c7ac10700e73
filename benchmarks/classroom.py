"""A lecture hall on one server: stepping and playing. Each student has other data and weights.

Name parts to run only those, as in `python benchmarks/classroom.py playing`. Linux only.
"""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import numpy as np
import uvloop
from websockets.asyncio.client import connect

from experiments import layered
from servers import Server
from serving import measured, named, percentile, running_server

SECONDS, STUDENTS, PLAYERS, SAMPLES = 8, 300, 100, 200
CIRCLE = {"generator": {"name": "circle", "samples": SAMPLES}}
LESSON = layered(
    (4, "tanh"), (2, "tanh"), (1, "tanh"), data=CIRCLE, rate=0.03, stop={"steps": 10**9}
)


class Student:
    """Asks for figures and pictures, as the page does."""

    async def arrive(self, server: Server, seed: int) -> None:
        key = server.session({**LESSON, "seed": seed, "data": {**CIRCLE, "seed": seed}})
        self._path, self._port, self._step = f"/api/v1/sessions/{key}", server.port, 0
        url = f"ws://127.0.0.1:{server.port}{self._path}/ws"
        self.socket = await connect(url, proxy=None, max_size=None, max_queue=None)
        self._connection, self.working_waits = None, []
        self.reading = asyncio.create_task(asyncio.sleep(0))
        await self._command(type="watch")

    async def _command(self, **message: object) -> None:
        await self.socket.send(json.dumps({**message, "id": 1}))
        while (
            isinstance(reply := await self.socket.recv(), bytes) or '"reply_to":1' not in reply[:80]
        ):
            pass
        assert reply.startswith('{"type":"state"'), reply

    async def _request(self, method: str, path: str, body: str = "") -> None:
        """Bare HTTP, since an HTTP library would cost more than the server does."""
        if not self._connection or self._connection[0].at_eof():
            self._connection = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._connection
        headers = (
            f"host: localhost\r\ncontent-type: application/json\r\ncontent-length: {len(body)}"
        )
        writer.write(f"{method} {self._path}{path} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))

    async def step_with_pictures(self) -> None:
        self._step += 1
        await self._command(type="seek", step=self._step)

    async def step_over_rest(self) -> None:
        await self._request("POST", "/step", "{}")

    async def step_with_working(self) -> None:
        """As on the page, the working follows the step, with one request out at a time."""
        await self.step_with_pictures()
        if self.reading.done():
            self.reading = asyncio.create_task(self._read_working())

    async def _read_working(self) -> None:
        read = None
        while read != self._step:
            read, began = self._step, time.perf_counter()
            await self._request("GET", f"/explanation?step={read}&form=brief&aids=false")
            self.working_waits.append(time.perf_counter() - began)

    async def play(self) -> tuple[float, float, float]:
        """Frames, kilobytes and epochs a second."""
        await self.socket.send(json.dumps({"type": "play", "steps_per_second": 60 * SAMPLES}))
        frames, size, began = 0, 0, time.perf_counter()
        async for message in self.socket:
            size += len(message)
            if isinstance(message, str):
                frames, state = frames + 1, json.loads(message)
                await self.socket.send(json.dumps({"type": "next", "seen": state["serial"]}))
                if (took := time.perf_counter() - began) > SECONDS:
                    break
        return frames / took, size / 1000 / took, state["step"] / SAMPLES / took


Press = Callable[[Student], Awaitable[None]]


@asynccontextmanager
async def class_of(count: int, server: Server) -> AsyncIterator[list[Student]]:
    students = [Student() for _ in range(count)]
    for seed, student in enumerate(students):
        await student.arrive(server, seed)
    yield students
    await asyncio.gather(*(student.socket.close() for student in students))


async def timed(press: Press, student: Student, due: float) -> float:
    """From when the press was due, so that a slow server cannot slow the presses down."""
    await asyncio.sleep(due - time.perf_counter())
    await press(student)
    return time.perf_counter() - due


async def stepping(server: Server) -> None:
    async def each_second(press: Press, student: Student) -> list[float]:
        first = time.perf_counter() + random.random()
        return [await timed(press, student, first + second) for second in range(SECONDS)]

    async def working_waits() -> list[str]:
        await asyncio.gather(*(student.reading for student in students))
        waits = [wait for student in students for wait in student.working_waits]
        for student in students:
            student.working_waits.clear()
        return [percentile(waits, "workings")] if waits else []

    async with class_of(STUDENTS, server) as students:
        for press in (
            Student.step_with_pictures,
            Student.step_with_working,
            Student.step_over_rest,
        ):
            print(f"{STUDENTS} students {press.__name__.replace('_', ' ')}")
            with measured(server, "  once a second") as figures:
                waits = await asyncio.gather(*(each_second(press, one) for one in students))
                figures += [percentile(np.ravel(waits).tolist()), *await working_waits()]
            with measured(server, "  all at once") as figures:
                now = time.perf_counter()
                waits = await asyncio.gather(*(timed(press, one, now) for one in students))
                figures += [percentile(waits), *await working_waits()]


async def playing(server: Server) -> None:
    async with class_of(PLAYERS + 1, server) as (stepper, *students):
        with measured(server, f"{PLAYERS} play") as figures:
            players, waits = asyncio.gather(*(student.play() for student in students)), []
            while not players.done():
                waits.append(await timed(Student.step_with_pictures, stepper, time.perf_counter()))
                await asyncio.sleep(0.1)
            rates = await players
            figures.append(
                "{:.1f} frames/s, {:.0f} kB/s, {:.0f} epochs/s each".format(
                    *np.median(rates, axis=0)
                )
            )
            figures.append(f"fewest frames/s {min(rates)[0]:.1f}")
            figures.append(f"beside them {percentile(waits)}")


if __name__ == "__main__":
    with running_server() as running:
        for part in named(stepping, playing):
            uvloop.run(part(running))
