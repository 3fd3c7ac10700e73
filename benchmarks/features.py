"""Start-up, seeking, and each feature over REST at its usual size and at ten times that."""

import statistics
import time
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np

from experiments import layered
from neurostep.traces.rows import records
from neurostep_engine import start
from servers import Server
from serving import running_server

Request = tuple[str, dict[str, Any]]
Sized = Callable[[int], Request]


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


def worked_steps(steps: int) -> list[dict[str, Any]]:
    """Every number of every step, from a student who doubles the rate."""
    slipped = circle()
    slipped["learning"]["rate"] *= 2
    return [
        {"step": record.step, "layer": index, "quantity": name}
        | {"value": np.round(getattr(layer, name), 3).tolist()}
        for record in records(start(slipped), steps)
        for index, layer in enumerate(record.layers)
        for name in ("output", "signal", "weights")
    ]


def solution(format: str) -> Sized:
    return lambda n: ("/solutions", {"experiment": circle(), "last": 4 * n, "format": format})


def step_table(format: str) -> Sized:
    return lambda n: ("/step-tables", {"experiment": circle(), "last": 100 * n, "format": format})


def network(format: str) -> Sized:
    return lambda n: ("/exports", {"experiment": circle(hidden=4 * n), "format": format})


def trace(format: str) -> Sized:
    return lambda n: ("/traces", {"experiment": circle(steps=1000 * n), "format": format})


FEATURES: dict[str, Sized] = {
    "Explanation (4 hidden neurons)": lambda n: (
        "/explanations",
        {"experiment": circle(hidden=4 * n), "step": 50},
    ),
    **{f"Solution as {kind} (4 steps)": solution(kind) for kind in ("latex", "markdown", "json")},
    **{f"Step table as {kind} (100 steps)": step_table(kind) for kind in ("csv", "json")},
    "Marking (2 wrong steps)": lambda n: (
        "/checks",
        {"experiment": circle(), "answers": wrong_answers(2 * n)},
    ),
    "Marking (2 whole steps, with a slip)": lambda n: (
        "/checks",
        {"experiment": circle(), "answers": worked_steps(2 * n)},
    ),
    "Diagnosis (250 samples)": lambda n: ("/diagnoses", {"experiment": circle(250 * n)}),
    "Diagnosis of a run that fails (250 samples)": lambda n: (
        "/diagnoses",
        {"experiment": circle(250 * n, hidden=1)},
    ),
    "Error surface (250 samples)": lambda n: ("/surfaces", {"experiment": circle(250 * n)}),
    "Comparison (250 samples)": lambda n: ("/comparisons", {"experiment": circle(250 * n)}),
    "Sweep (20 runs)": lambda n: (
        "/sweeps",
        {"experiment": circle(), "runs": 20 * n, "epochs": 100},
    ),
    "Figure data (250 samples)": lambda n: ("/figures", {"experiment": circle(250 * n)}),
    **{
        f"Network as {kind} (4 hidden neurons)": network(kind) for kind in ("numpy", "onnx", "json")
    },
    **{f"Trace as {kind} (1,000 steps)": trace(kind) for kind in ("ndjson", "csv")},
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
