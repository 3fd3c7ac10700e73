"""Start-up, seeking, and each feature over REST at its usual size and at ten times that."""

import statistics
import time
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np

from experiments import layered
from servers import Server
from serving import running_server

Request = tuple[str, dict[str, Any]]


def milliseconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - began)


def circle(samples: int = 250, hidden: int = 4, **stop: int) -> dict[str, Any]:
    data = {"generator": {"name": "circle", "samples": samples}}
    layers = ((hidden, "tanh"), (2, "tanh"), (1, "tanh"))
    return layered(*layers, data=data, rate=0.03, stop=stop or {"epochs": 100})


def wrong_answers(steps: int) -> list[dict[str, Any]]:
    answer = {"layer": 2, "quantity": "output", "value": [0.123]}
    return [{**answer, "step": step + 1} for step in range(steps)]


FEATURES: dict[str, Callable[[int], Request]] = {
    "Explanation (4 hidden neurons)": lambda n: (
        "/explanations",
        {"experiment": circle(hidden=4 * n), "step": 50},
    ),
    "LaTeX solution (4 steps)": lambda n: (
        "/solutions",
        {"experiment": circle(), "last": 4 * n, "format": "latex"},
    ),
    "Marking (2 steps, with a slip)": lambda n: (
        "/checks",
        {"experiment": circle(), "answers": wrong_answers(2 * n)},
    ),
    "Diagnosis (250 samples)": lambda n: ("/diagnoses", {"experiment": circle(250 * n)}),
    "Error surface (250 samples)": lambda n: ("/surfaces", {"experiment": circle(250 * n)}),
    "Sweep (20 runs)": lambda n: (
        "/sweeps",
        {"experiment": circle(), "runs": 20 * n, "epochs": 100},
    ),
    "NumPy export (4 hidden neurons)": lambda n: (
        "/exports",
        {"experiment": circle(hidden=4 * n), "format": "numpy"},
    ),
    "Trace (1,000 steps)": lambda n: ("/traces", {"experiment": circle(steps=1000 * n)}),
}


def time_request(api: httpx.Client, path: str, body: dict[str, Any]) -> float:
    return statistics.median(
        milliseconds(lambda: api.post(path, json=body).raise_for_status()) for _ in range(3)
    )


def time_start(name: str, **environment: str) -> None:
    with TemporaryDirectory() as folder:
        server = Server(folder)
        server.settings |= environment
        print(f"{name}: {milliseconds(server.start) / 1000:.1f} s")
        server.stop()


def main() -> None:
    with running_server() as server:
        path = f"/sessions/{server.session(circle(steps=10**6))}/seek"
        steps = [10**6, *np.random.default_rng(0).integers(0, 10**6, 50).tolist()]
        _, *seeks = (
            milliseconds(lambda to=to: server.api.post(path, json={"step": to})) for to in steps
        )
        print(
            f"Seek in a million steps: median {statistics.median(seeks):.0f} ms, "
            f"slowest {max(seeks):.0f} ms"
        )
        for name, request in FEATURES.items():
            usual, tenfold = (time_request(server.api, *request(n)) for n in (1, 10))
            print(f"| {name} | {usual:.0f} ms | {tenfold:.0f} ms |")
    time_start("Start")
    with TemporaryDirectory() as empty:
        time_start("First start", NUMBA_CACHE_DIR=empty)


if __name__ == "__main__":
    main()
