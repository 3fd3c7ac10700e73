"""Heavy jobs: their time at ten times the usual size, and a student's step beside them."""

import asyncio
import json
import time
from typing import Any

import httpx
import numpy as np

from classroom import LESSON
from experiments import layered
from servers import Server
from serving import measured, named, percentile, running_server
from tables import as_text, samples

SECONDS, RIVALS = 3, 3
JSON = {"content-type": "application/json"}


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
    posts = {name: (path, json.dumps(body).encode()) for name, (path, body) in bodies.items()}
    return {**posts, "import": ("tables/experiment", as_text(samples(200 * size, 256, 0)))}


async def settled(server: Server) -> None:
    """Wait until it has put down abandoned work, which must not count against the next job."""
    for _ in range(20):
        before = server.processor_seconds()
        await asyncio.sleep(0.25)
        if server.processor_seconds() - before < 0.03:
            return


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
        for part in named(growth, fairness):
            asyncio.run(part(running))
