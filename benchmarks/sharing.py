"""Times a long run's link, and 300 followers in the teacher's process and in another."""

import asyncio
import json
import os
import time
from statistics import median

import httpx
from websockets.asyncio.client import ClientConnection, connect

from serving import measured, running_server

FOLLOWERS, SECONDS, STEPS_PER_SECOND = 300, 5, 2000
CIRCLE = {
    "data": {"generator": {"name": "circle"}},
    "network": {"layers": [{"size": size, "transfer": "tanh"} for size in (4, 2, 1)]},
    "learning": {"rule": "backprop", "rate": 0.03},
    "stop": {"steps": 10**9},
}


def time_link(api: httpx.Client) -> None:
    link = api.post("/links", json={"experiment": CIRCLE, "step": 10**6}).json()["id"]
    for method, path in (("GET", ""), ("POST", "/sessions")):
        replies = [api.request(method, f"/links/{link}{path}") for _ in range(20)]
        times = [1000 * reply.raise_for_status().elapsed.total_seconds() for reply in replies]
        print(f"{method} /links/id{path}: median {median(times):.0f} ms, worst {max(times):.0f} ms")


def socket_to(url: str, path: str) -> connect:
    return connect(f"{url.replace('http', 'ws', 1)}/api/v1{path}/ws", proxy=None, max_size=None)


async def watch(socket: ClientConnection, arrivals: list[tuple[float, int]]) -> None:
    async for text in socket:
        if isinstance(text, str) and (message := json.loads(text)).get("playing"):
            arrivals.append((time.monotonic(), message["step"]))
            await socket.send(json.dumps({"type": "next", "seen": message["serial"]}))


async def time_class(api: httpx.Client, teacher_url: str, followers_url: str) -> None:
    session = api.post("/sessions", json={"experiment": CIRCLE}).json()["id"]
    key = api.put(f"/sessions/{session}/live", json={}).json()["key"]
    sockets = [await socket_to(followers_url, f"/live/{key}") for _ in range(FOLLOWERS)]
    sockets.append(teacher := await socket_to(teacher_url, f"/sessions/{session}"))
    arrivals: list[list[tuple[float, int]]] = [[] for _ in sockets]
    watchers = asyncio.gather(*map(watch, sockets, arrivals))
    await teacher.send(json.dumps({"type": "play", "steps_per_second": STEPS_PER_SECOND}))
    start = time.monotonic()
    await asyncio.sleep(SECONDS)
    await asyncio.gather(*(socket.close() for socket in sockets))
    await asyncio.gather(watchers, return_exceptions=True)
    api.delete(f"/sessions/{session}")
    *followed, taught = arrivals
    rates = [len(frames) / SECONDS for frames in followed]
    lags = [at - start - step / STEPS_PER_SECOND for frames in followed for at, step in frames]
    print(f"Followers' frames a second: median {median(rates):.1f}, fewest {min(rates):.1f}")
    print(f"Their delay: median {1000 * median(lags):.0f} ms, worst {1000 * max(lags):.0f} ms")
    print(f"The teacher's frames a second: {len(taught) / SECONDS:.0f}")


def main() -> None:
    with running_server() as teacher:
        time_link(teacher.api)
        with running_server(database_url=teacher.settings["NEUROSTEP_DATABASE_URL"]) as other:
            for place, server in (("the teacher's process", teacher), ("another", other)):
                with measured(server, f"{FOLLOWERS} follow in {place} "):
                    asyncio.run(time_class(teacher.api, teacher.url, server.url))
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
