"""Times imports over HTTP: usual tables, ten times those, and the largest."""

import io
import os
import time
from collections.abc import Iterator
from typing import Any

import httpx
import numpy as np
import xlsxwriter

from serving import running_server

STEPS = 10_000
Rows = list[list[float]]


def samples(count: int, columns: int, decimals: int) -> Rows:
    """Numbers below 10, and a last column of ten classes."""
    draws = np.random.default_rng(0)
    inputs = draws.uniform(0, 9, (count, columns - 1)).round(decimals)
    rows: Rows = np.column_stack([inputs, inputs[:, 0].round()]).tolist()
    return rows


def as_text(rows: Rows) -> bytes:
    return "".join(",".join(f"{cell:g}" for cell in row) + "\n" for row in rows).encode()


def as_workbook(rows: Rows) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return content.getvalue()


def files() -> Iterator[tuple[str, bytes]]:
    yield "150 × 5 CSV", as_text(samples(150, 5, 1))
    yield "1,500 × 5 CSV", as_text(samples(1500, 5, 1))
    yield "150 × 5 XLSX", as_workbook(samples(150, 5, 1))
    yield "1,500 × 5 XLSX", as_workbook(samples(1500, 5, 1))
    yield "1,797 × 65 CSV", as_text(samples(1797, 65, 0))
    yield "1,797 × 65 XLSX", as_workbook(samples(1797, 65, 0))
    yield "17,970 × 65 CSV", as_text(samples(17_970, 65, 0))
    yield "17,970 × 65 XLSX", as_workbook(samples(17_970, 65, 0))
    yield "20,000 × 256 CSV", as_text(samples(20_000, 256, 0))
    yield "20,000 × 65 CSV of decimals", as_text(samples(20_000, 65, 5))
    yield "20,000 × 64 XLSX of decimals", as_workbook(samples(20_000, 64, 4))


def time_import(client: httpx.Client, content: bytes) -> dict[str, float]:
    seconds = {}

    def post(stage: str, path: str, **request: Any) -> httpx.Response:
        start = time.perf_counter()
        reply = client.post(path, headers={"content-type": "application/json"}, **request)
        seconds[stage] = time.perf_counter() - start
        return reply.raise_for_status()

    post("preview", "/tables/preview", content=content)
    experiment = post("proposal", "/tables/experiment", content=content).content
    session = post("session", "/sessions", content=b'{"experiment":%b}' % experiment).json()["id"]
    post(f"{STEPS:,} steps", f"/sessions/{session}/step", json={"count": STEPS})
    client.delete(f"/sessions/{session}")
    return seconds


def main() -> None:
    with running_server() as server:
        for name, content in files():
            times = (f"{stage} {s:.2f} s" for stage, s in time_import(server.api, content).items())
            print(f"{name}, {len(content) / 2**20:.1f} MB: {', '.join(times)}")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
