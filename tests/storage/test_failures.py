"""A killed server, a full disk and a lost database."""

import json
import resource
from concurrent.futures import ThreadPoolExecutor

import pytest

from classroom import RIGHT, Teacher, homework
from experiments import xor
from servers import Server, sqlite_in, started_together
from writers import Writers


def test_a_kill_during_writes_loses_nothing_acknowledged(database_url, tmp_path):
    with Server(tmp_path, database_url=database_url) as server:
        with Writers(server) as writers:
            writers.some_more()
            server.process.kill()
        server.stop()
        writers.assert_kept(server.start(), writers.so_far())


def test_replicas_that_start_together_never_lose_or_double_a_step(database_url, tmp_path):
    replicas = [Server(tmp_path, database_url=database_url) for _ in range(2)]
    with started_together(*replicas), ThreadPoolExecutor(4) as pool:
        path = f"/sessions/{replicas[0].session(xor())}/step"
        replies = pool.map(lambda replica: replica.api.post(path, json={}), replicas * 20)
        assert sorted(reply.json()["step"] for reply in replies) == list(range(1, 41))


def assert_refuses_then_recovers(server, fail, mend):
    session, teacher = server.session(xor()), Teacher(server, homework())
    student = teacher.student("s1")
    link = server.api.post("/links", json={"experiment": xor()}).json()["id"]
    writes = [
        lambda: server.api.post(f"/sessions/{session}/step", json={}),
        lambda: server.api.post("/links", json={"experiment": xor(seed=1)}),
        lambda: student.submit(RIGHT),
    ]
    fail()
    try:
        for reply in (write() for write in writes):
            assert (reply.status_code, reply.json()["code"]) == (503, "database_unavailable")
        # A link that cannot be read just now is not a missing link.
        assert server.api.get(f"{server.url}/s/{link}").status_code in (200, 503)
    finally:
        mend()
    assert all(write().is_success for write in writes)
    assert server.api.get(f"/sessions/{session}").json()["step"] == 1
    assert len(student.work()["attempts"]) == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_disk_that_takes_no_more_gives_503_and_recovers(tmp_path):
    with Server(tmp_path, database_url=sqlite_in(tmp_path)) as server:

        def allow(size):
            limits = (size, resource.RLIM_INFINITY)
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)

        assert_refuses_then_recovers(
            server, lambda: allow(0), lambda: allow(resource.RLIM_INFINITY)
        )


@pytest.fixture(scope="module")
def on_postgres(postgres, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("failing"), database_url=postgres.new_database()) as server:
        yield server


def test_a_crashed_postgres_gives_503_and_recovers(on_postgres, postgres):
    assert_refuses_then_recovers(on_postgres, postgres.crash, postgres.start)


def test_a_class_outlasts_a_crash_of_postgres(on_postgres, postgres):
    api, session = on_postgres.api, on_postgres.session(xor())
    key = api.put(f"/sessions/{session}/live", json={}).json()["key"]

    def wait_for(step):
        while (
            not isinstance(text := follower.recv(30), str) or json.loads(text).get("step") != step
        ):
            pass

    with on_postgres.follow(key) as follower:
        wait_for(0)
        postgres.crash()
        try:
            assert api.get(f"{on_postgres.url}/readyz").status_code == 503
            assert api.get(f"{on_postgres.url}/healthz").status_code == 200
        finally:
            postgres.start()
        assert api.get(f"{on_postgres.url}/readyz").status_code == 200
        assert api.post(f"/sessions/{session}/step", json={}).json()["step"] == 1
        wait_for(1)


def test_text_that_postgres_cannot_hold_is_refused(on_postgres):
    assert on_postgres.api.get("/sessions/a%00b").is_client_error
