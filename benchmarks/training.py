"""Time per step of online training beside FANN, through the library and POST /runs."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import httpx
import numpy as np

from fann import fann_trainer
from neurostep_engine import start
from serving import running_server

SAMPLES, RATE, ROUNDS = 250, 0.1, 5
TARGET_SHAPES = [[2, 2, 1], [2, 4, 2, 1], [2, 8, 8, 1], [64, 32, 10]]
OTHER_SHAPES = [[1, 3, 1], [4, 5, 3], [10, 20, 20, 5], [256, 64, 10]]
OTHER_RULES: dict[str, tuple[list[int], str, dict[str, Any]]] = {
    "perceptron": ([4, 1], "step", {"rule": "perceptron"}),
    "LMS": ([10, 3], "linear", {"rule": "lms", "rate": 0.01}),
    "winner-take-all": ([2, 25], "linear", {"rule": "winner_take_all"}),
    "momentum": ([2, 8, 8, 1], "sigmoid", {"momentum": 0.9}),
    "ReLU": ([2, 8, 8, 1], "relu", {"rate": 0.01}),
    "Adam, batch 10": ([64, 32, 10], "tanh", {"adam": {}, "batch": 10, "rate": 0.001}),
}


def experiment_for(shape: list[int], transfer: str, **learning: Any) -> dict[str, Any]:
    """Random data, and enough steps for about half a second."""
    rng = np.random.default_rng(0)
    inputs = rng.uniform(-1, 1, (SAMPLES, shape[0])).round(3)
    targets = rng.integers(0, 2, (SAMPLES, shape[-1]))
    experiment: dict[str, Any] = {
        "data": {"inputs": inputs.tolist(), "targets": targets.tolist()},
        "network": {"layers": [{"size": size, "transfer": transfer} for size in shape[1:]]},
        "learning": {"rule": "backprop", "rate": RATE, **learning},
    }
    epochs = 500_000_000 // start(experiment).step_cost // SAMPLES
    return {**experiment, "stop": {"steps": epochs * SAMPLES}}


def nanoseconds(experiment: dict[str, Any], *jobs: Callable[[], object]) -> list[float]:
    """Each job's median time per step. They take turns, so noise falls on all alike."""
    rounds: list[list[float]] = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, times in zip(jobs, rounds, strict=True):
            began = time.perf_counter_ns()
            job()
            times.append((time.perf_counter_ns() - began) / experiment["stop"]["steps"])
    return [statistics.median(times) for times in rounds]


def through_library(experiment: dict[str, Any]) -> Callable[[], None]:
    return lambda: start(experiment).advance(experiment["stop"]["steps"])


def race(api: httpx.Client, shape: list[int]) -> tuple[float, float]:
    experiment = experiment_for(shape, "sigmoid")
    inputs, targets = (np.array(rows, dtype=float) for rows in experiment["data"].values())
    fann, library, rest = nanoseconds(
        experiment,
        lambda: fann_trainer(shape, inputs, targets, RATE)(experiment["stop"]["steps"] // SAMPLES),
        through_library(experiment),
        lambda: api.post("/runs", json={"experiment": experiment}).raise_for_status(),
    )
    name = "-".join(map(str, shape))
    print(f"| {name} | {fann:.0f} | {library:.0f} | {fann / library:.2f} | {fann / rest:.2f} |")
    return fann / library, fann / rest


def main() -> None:
    print("| Shape | FANN, ns | Library, ns | Library, × FANN | POST /runs, × FANN |")
    with running_server() as server:
        ratios = [race(server.api, shape) for shape in TARGET_SHAPES]
        library, rest = map(statistics.geometric_mean, zip(*ratios, strict=True))
        print(f"| geometric mean | | | {library:.2f} | {rest:.2f} |")
        for shape in OTHER_SHAPES:
            race(server.api, shape)
    for name, (shape, transfer, learning) in OTHER_RULES.items():
        experiment = experiment_for(shape, transfer, **learning)
        (library,) = nanoseconds(experiment, through_library(experiment))
        print(f"| {name}, {'-'.join(map(str, shape))} | | {library:.0f} | | |")


if __name__ == "__main__":
    main()
