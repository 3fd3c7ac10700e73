"""A lecture hall on one server: stepping, playing, fairness, and jobs of ten times the size.

Name parts to run only those, as in `python benchmarks/classroom.py fairness`. Linux only.
"""

import asyncio
import json
import os
import random
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any

import httpx
import numpy as np
from websockets.asyncio.client import ClientConnection, connect

from experiments import layered
from servers import Server
from serving import running_server

SECONDS, STUDENTS, PLAYERS, RIVALS, SAMPLES = 3, 300, 100, 3, 200
JSON = {"content-type": "application/json"}
ENDLESS = {"steps": 10**9}
CIRCLE = {"generator": {"name": "circle", "samples": SAMPLES}}
LESSON = layered((4, "tanh"), (2, "tanh"), (1, "tanh"), data=CIRCLE, rate=0.03, stop=ENDLESS)


def table(samples: int, steps: int, hidden: int = 32) -> dict[str, Any]:
    """A run on a table of 64 inputs and 10 targets."""
    draw = np.random.default_rng(0).random
    data = {"inputs": draw((samples, 64)).round(6).tolist()}
    data["targets"] = draw((samples, 10)).round().tolist()
    return dict(layered((hidden, "sigmoid"), (10, "sigmoid"), data=data, stop={"steps": steps}))


def jobs(size: int) -> dict[str, tuple[str, bytes]]:
    """Size 1 is usual and 10 is ten times that; 100 is about the most that is allowed."""
    answers = [
        {"step": 1 + n // 2, "layer": 2, "quantity": "output", "value": [0.5]}
        for n in range(4 * size)
    ]
    bodies = {
        "long run": ("runs", {"experiment": table(100, 10_000 * size)}),
        "wide run": ("runs", {"experiment": table(20 * size, 200 * size, hidden=512)}),
        "trace": ("runs", {"experiment": table(100, 9 * size), "trace": 9 * size}),
        "document": ("sessions", {"experiment": table(200 * size, 1)}),
        "sweep": ("sweeps", {"experiment": LESSON, "runs": 10 * size, "epochs": 100}),
        "diagnosis": ("diagnoses", {"experiment": table(20 * size, 2000 * size)}),
        "marking": ("checks", {"experiment": LESSON, "answers": answers}),
    }
    return {name: (path, json.dumps(body).encode()) for name, (path, body) in bodies.items()}


async def settled(server: Server) -> None:
    """Wait until it has put down abandoned work, which must not count against the next job."""
    for _ in range(20):
        before = server.processor_seconds()
        await asyncio.sleep(0.25)
        if server.processor_seconds() - before < 0.03:
            return


@contextmanager
def measured(server: Server, name: str) -> Iterator[list[str]]:
    """Prints the figures added to it, with the server's processor time and peak memory."""
    figures: list[str] = []
    server.peak_bytes(afresh=True)
    before = server.processor_seconds()
    yield figures
    peak = server.peak_bytes() // 10**6
    used = server.processor_seconds() - before
    cost = f"{used:.2f} s of CPU, {peak} MB, load {os.getloadavg()[0]:.1f}"
    print(f"{name:<28}{', '.join(figures)} ({cost})", flush=True)


def percentile(seconds: list[float]) -> str:
    return f"95% of {len(seconds)} steps within {np.percentile(seconds, 95) * 1000:.0f} ms"


async def answered(socket: ClientConnection, **message: object) -> float:
    began = time.perf_counter()
    await socket.send(json.dumps({**message, "id": 1}))
    while isinstance(reply := await socket.recv(), bytes) or '"reply_to":1' not in reply[:80]:
        pass
    assert reply.startswith('{"type":"state"'), reply
    return time.perf_counter() - began


@asynccontextmanager
async def pages(server: Server, count: int) -> AsyncIterator[list[ClientConnection]]:
    """Sockets that ask for figures and pictures, as the page does."""
    async with AsyncExitStack() as stack:
        sockets = []
        for _ in range(count):
            url = f"ws://127.0.0.1:{server.port}/api/v1/sessions/{server.session(LESSON)}/ws"
            opening = connect(url, proxy=None, max_size=None, max_queue=None)
            sockets.append(await stack.enter_async_context(opening))
            await answered(sockets[-1], type="watch")
        yield sockets


async def stepping(server: Server) -> None:
    async def student(socket: ClientConnection) -> list[float]:
        waits = []
        await asyncio.sleep(random.random())
        for _ in range(SECONDS):
            waits.append(await answered(socket, type="step"))
            await asyncio.sleep(1 - waits[-1])
        return waits

    async with pages(server, STUDENTS) as sockets:
        with measured(server, f"{STUDENTS} step once a second") as figures:
            waits = await asyncio.gather(*map(student, sockets))
            figures.append(percentile(np.ravel(waits).tolist()))
        with measured(server, f"{STUDENTS} step at once") as figures:
            presses = (answered(socket, type="step") for socket in sockets)
            figures.append(percentile(await asyncio.gather(*presses)))


async def playing(server: Server) -> None:
    async def student(socket: ClientConnection) -> tuple[float, ...]:
        await socket.send(json.dumps({"type": "play", "steps_per_second": 60 * SAMPLES}))
        frames, size, began = 0, 0, time.perf_counter()
        async for message in socket:
            size += len(message)
            if isinstance(message, str):
                frames, state = frames + 1, json.loads(message)
                await socket.send(json.dumps({"type": "next", "seen": state["serial"]}))
                if (took := time.perf_counter() - began) > SECONDS:
                    break
        return frames / took, size / 1000 / took, state["step"] / SAMPLES / took

    async with pages(server, PLAYERS + 1) as (stepper, *sockets):
        with measured(server, f"{PLAYERS} play") as figures:
            players, waits = asyncio.gather(*map(student, sockets)), []
            while not players.done():
                waits.append(await answered(stepper, type="step"))
                await asyncio.sleep(0.1)
            rates = np.median(await players, axis=0)
            figures.append("{:.1f} frames/s, {:.0f} kB/s, {:.0f} epochs/s each".format(*rates))
            figures.append(f"beside them {percentile(waits)}")


async def fairness(server: Server) -> None:
    async def rival(client: httpx.AsyncClient, path: str, body: bytes) -> None:
        while True:
            async with client.stream("POST", path, content=body, headers=JSON) as reply:
                assert reply.is_success, await reply.aread()
                async for _ in reply.aiter_raw():
                    pass

    key, base = server.session(LESSON), server.api.base_url
    for name, job in jobs(100).items():
        async with httpx.AsyncClient(base_url=base, timeout=60, trust_env=False) as client:
            with measured(server, f"beside {RIVALS} × {name}") as figures:
                rivals = [asyncio.create_task(rival(client, *job)) for _ in range(RIVALS)]
                waits, end = [], time.perf_counter() + SECONDS
                while (began := time.perf_counter()) < end:
                    (await client.post(f"sessions/{key}/step", json={})).raise_for_status()
                    waits.append(time.perf_counter() - began)
                    await asyncio.sleep(0.03)
                figures += [percentile(waits), f"slowest {max(waits) * 1000:.0f} ms"]
            for task in rivals:
                task.cancel()
            for ending in await asyncio.gather(*rivals, return_exceptions=True):
                assert isinstance(ending, asyncio.CancelledError), ending
        await settled(server)


async def growth(server: Server) -> None:
    sizes = {1: jobs(1), 10: jobs(10)}
    for name in sizes[1]:
        for size, sized in sizes.items():
            path, body = sized[name]
            with measured(server, f"{name} × {size}") as figures:
                reply = server.api.post(path, content=body, headers=JSON).raise_for_status()
                figures.append(f"{reply.elapsed.total_seconds() * 1000:.0f} ms")


if __name__ == "__main__":
    with running_server() as running:
        for part in (stepping, playing, growth, fairness):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                asyncio.run(part(running))
