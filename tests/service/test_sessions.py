import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from experiments import EXAMPLES, VARIED, layered, xor
from neurostep_engine import Timeline
from servers import Server


def state_at(experiment, step):
    return Timeline(experiment).seek(step).model_dump()


def test_a_run_predicts(api):
    experiment = xor(seed=2, rate=2, stop={"error": 0.005})
    run = api.post("/runs", json={"experiment": experiment, "predict": [[0, 1], [1, 1]]}).json()
    assert run["status"] == "converged"
    assert run["predictions"] == [[pytest.approx(1, abs=0.1)], [pytest.approx(0, abs=0.1)]]


def test_a_diverged_run_is_all_finite_numbers(api):
    experiment = layered((1, "linear"), rule="lms", rate=9)
    reply = api.post("/runs", json={"experiment": experiment, "trace": 4000})
    run = reply.json()
    assert (run["status"], run["reason"], len(run["trace"])) == (
        "diverged",
        "overflow",
        run["step"],
    )
    assert all(isinstance(n, float) for n in [run["error"], *run["layers"][0]["weights"][0]])
    assert "Infinity" not in reply.text
    assert "NaN" not in reply.text


def test_step_seek_and_delete(server, api):
    experiment = EXAMPLES["perceptron-dead-zone"]
    path = f"/sessions/{server.session(experiment)}"
    for action, body, step in [
        ("step", {"count": 7}, 7),
        ("step", {"count": -2}, 5),
        ("step", {"count": -99}, 0),
        ("seek", {"step": 10**30}, 40),
        ("seek", {"step": 13}, 13),
        ("seek", {"step": 13}, 13),
    ]:
        assert api.post(f"{path}/{action}", json=body).json() == state_at(experiment, step)
    assert api.get(path).json()["experiment"]["learning"]["momentum"] == 0
    assert api.delete(path).status_code == 204
    for reply in (api.get(path), api.delete(path), api.post(f"{path}/step", json={})):
        assert (reply.status_code, reply.json()["code"]) == (404, "no_session")


def test_ids_cannot_be_guessed_or_listed(server, api):
    first, second = server.session(xor()), server.session(xor())
    assert len(first) >= 22
    assert sum(a != b for a, b in zip(first, second, strict=True)) > 15
    assert api.get("/sessions").status_code == 405


def test_next_mistake(server, api):
    experiment = EXAMPLES["perceptron-four-classes"]
    trace = api.post("/runs", json={"experiment": experiment, "trace": 17}).json()["trace"]
    wrong = [
        record["step"] for record in trace if record["layers"][0]["output"] != record["target"]
    ]
    path = f"/sessions/{server.session(experiment)}/next-mistake"
    assert [api.post(path).json()["step"] for _ in range(len(wrong) + 1)] == [*wrong, 17]


def test_a_search_for_mistakes_leaves_the_curve_of_a_plain_run(server, api):
    # It has learned by step 6000, so the search runs on to the end.
    starters = {entry["id"]: entry["experiment"] for entry in api.get("/datasets").json()}
    experiment = {**starters["xor"], "stop": {"epochs": 30_000}}
    searched, plain = (f"/sessions/{server.session(experiment)}" for _ in range(2))
    for path in (searched, plain):
        api.post(f"{path}/seek", json={"step": 6000})
    assert api.post(f"{searched}/next-mistake").json() == (
        api.post(f"{plain}/seek", json={"step": 120_000}).json()
    )
    assert api.get(f"{searched}/curves").json() == api.get(f"{plain}/curves").json()


def test_a_refused_revision_changes_nothing(server, api):
    path = f"/sessions/{server.session(xor())}"
    api.post(f"{path}/seek", json={"step": 9})
    before = api.get(path).json()
    for changes in ({"learning": {"rule": "lms", "rate": 1}}, {"stop": {"steps": 10**13}}):
        assert api.patch(path, json={"changes": changes, "step": 10**13}).status_code == 422
        assert api.get(path).json() == before


def test_sessions_survive_a_kill(tmp_path):
    experiment = {**VARIED["adam"], "stop": {"steps": 10**6}}
    edits = [{"step": 300_001, "kind": "rate", "value": 0.5}]
    with Server(tmp_path) as server:
        path = f"/sessions/{server.session(experiment)}"
        server.api.patch(path, json={"changes": {"edits": edits}, "step": 300_003})
        server.stop(signal.SIGKILL)
        server.start()
        assert server.api.get(path).json()["step"] == 300_003
        for count, step in ((5, 300_008), (-10, 299_998)):
            reply = server.api.post(f"{path}/step", json={"count": count}).json()
            assert reply == state_at({**experiment, "edits": edits}, step)


def test_two_servers_on_one_database_never_lose_or_double_a_step(server, tmp_path):
    with Server(tmp_path, database_url=server.settings["NEUROSTEP_DATABASE_URL"]) as other:
        path = f"/sessions/{server.session(xor())}/step"
        with ThreadPoolExecutor(6) as pool:
            replies = pool.map(lambda s: s.api.post(path, json={}).json(), [server, other] * 40)
            assert sorted(reply["step"] for reply in replies) == list(range(1, 81))


def test_a_server_whose_memory_is_behind_acts_on_what_the_other_wrote(server, api, tmp_path):
    with Server(tmp_path, database_url=server.settings["NEUROSTEP_DATABASE_URL"]) as other:
        path = f"/sessions/{server.session(xor(stop={'steps': 4}))}"
        # In this server's memory, each of these would change nothing or be refused.
        other.api.post(f"{path}/seek", json={"step": 3})
        assert api.post(f"{path}/seek", json={"step": 0}).json()["step"] == 0
        assert other.api.get(path).json()["step"] == 0

        api.post(f"{path}/seek", json={"step": 4})
        other.api.patch(path, json={"changes": {"stop": {"steps": 9}}, "step": 4})
        assert api.post(f"{path}/step", json={}).json()["step"] == 5

        wider = layered((3, "sigmoid"), (1, "sigmoid"))["network"]
        other.api.patch(path, json={"changes": {"network": wider}, "step": 0})
        edits = [{"step": 0, "kind": "weight", "neuron": 2, "source": 0, "value": 7}]
        state = api.patch(path, json={"changes": {"edits": edits}, "step": 0}).json()
        assert state["layers"][0]["weights"][2][0] == 7

        other.api.delete(path)
        assert api.post(f"{path}/step", json={}).status_code == 404
