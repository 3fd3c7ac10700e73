"""Times a sweep of 200 XOR runs over HTTP."""

import json
import os
import time
from statistics import median

import httpx

from serving import running_server

REPEATS = 5
XOR = {
    "data": {"generator": {"name": "xor"}},
    "network": {"layers": [{"size": size, "transfer": "sigmoid"} for size in (2, 1)]},
    "learning": {"rule": "backprop", "rate": 0.5},
}
GOALS = {"stopping at E ≤ 0.01": 0.01, "every run to epoch 5,000": 0.0}


def timed_sweep(client: httpx.Client, goal: float) -> tuple[float, int]:
    """The seconds until the last line, and how many runs converged."""
    body = {"experiment": XOR, "runs": 200, "epochs": 5000, "error": goal}
    start = time.perf_counter()
    reply = client.post("/sweeps", json=body).raise_for_status()
    seconds = time.perf_counter() - start
    return seconds, json.loads(reply.text.splitlines()[-1])["converged"]


def main() -> None:
    with running_server() as server:
        for name, goal in GOALS.items():
            seconds, converged = zip(
                *(timed_sweep(server.api, goal) for _ in range(REPEATS)), strict=True
            )
            times = f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"
            print(f"{name}: {times}, {converged[0]} of 200 converged")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
