"""Users who keep writing to a server, and note what it acknowledged."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx

from classroom import RIGHT, Bearer, Teacher, homework
from experiments import xor
from programs import eventually

_MOST_ROUNDS = 400


class Writers:
    def __init__(self, server):
        self.server, self.done = server, threading.Event()
        self.teacher, self.session = Teacher(server, homework()), server.session(xor())
        self.noted = {self.link: [], self.edit: [], self.submission: []}
        self.serials = itertools.count(1)

    def link(self, serial):
        reply = self.server.api.post("/links", json={"experiment": xor(seed=serial), "step": 5})
        return reply.raise_for_status().json()["id"], serial

    def edit(self, serial):
        # New data too, so that each edit stores one data set and drops another.
        data = {"inputs": [[0, serial]], "targets": [[1]]}
        changes = {"changes": {"seed": serial, "data": data}}
        self.server.api.patch(f"/sessions/{self.session}", json=changes).raise_for_status()
        return serial

    def submission(self, serial):
        self.teacher.student(f"S{serial}").submit(RIGHT).raise_for_status()
        return f"S{serial}"

    def _repeat(self, write):
        for _ in range(_MOST_ROUNDS):
            try:
                self.noted[write].append(write(next(self.serials)))
            except httpx.TransportError:
                return
            if self.done.wait(0.03):
                return

    def __enter__(self):
        self.pool = ThreadPoolExecutor()
        self.running = [self.pool.submit(self._repeat, write) for write in self.noted]
        return self

    def __exit__(self, *_):
        self.done.set()
        self.pool.shutdown()
        for writer in self.running:
            writer.result()

    def so_far(self):
        return [list(notes) for notes in self.noted.values()]

    def some_more(self):
        goals = [(notes, min(len(notes) + 5, _MOST_ROUNDS)) for notes in self.noted.values()]
        eventually(lambda: all(len(notes) >= goal for notes, goal in goals))
        return self.so_far()

    def assert_kept(self, server, acknowledged):
        links, edits, students = acknowledged
        for link, seed in links:
            assert server.api.get(f"/links/{link}").json()["experiment"]["seed"] == seed
        document = server.api.get(f"/sessions/{self.session}").json()["experiment"]
        assert document["data"]["inputs"] == [[0, document["seed"]]]
        assert document["seed"] >= edits[-1]
        marks = Bearer(server, self.teacher.id, self.teacher.secret).ok("GET", "/marks")
        assert set(students) <= {row["id"] for row in marks["students"] if row["total"] == 8}
