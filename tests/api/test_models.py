"""Cells and graphs through the server."""

import json

import pytest

from experiments import xor
from neurostep_engine import Timeline

CELL = {"model": "cell", "synapses": [{"strength": 20, "spikes": [1]}]}
GRAPH = {"model": "graph", "topology": {"kind": "full"}, "temperature": 0.5}


def state_at(experiment, step):
    return Timeline(experiment).seek(step).model_dump()


@pytest.mark.parametrize("experiment", [CELL, GRAPH], ids=["cell", "graph"])
def test_runs_sessions_and_sockets_give_the_engines_states(server, api, experiment):
    run = api.post("/runs", json={"experiment": experiment, "trace": 2}).json()
    trace = [state_at(experiment, step)["record"] for step in (1, 2)]
    assert run == {**state_at(experiment, 10**6), "trace": trace, "predictions": []}

    session = server.session(experiment)
    api.post(f"/sessions/{session}/seek", json={"step": 19})
    assert api.post(f"/sessions/{session}/step", json={"count": -2}).json() == state_at(
        experiment, 17
    )
    stored = api.get(f"/sessions/{session}").json()["experiment"]
    with server.socket(session) as socket:
        socket.recv()
        socket.send(json.dumps({"type": "seek", "step": 5}))
        assert json.loads(socket.recv()).items() >= state_at(stored, 5).items()


def test_a_session_can_change_its_model(server, api):
    session = server.session(xor())
    for experiment in (CELL, GRAPH):
        reply = api.patch(f"/sessions/{session}", json={"changes": experiment, "step": 3})
        assert reply.json() == state_at(experiment, 3)


@pytest.mark.parametrize(
    ("experiment", "field", "words"),
    [
        ({"model": "brain"}, "model", "layered, cell, graph"),
        ({"model": ["cell"]}, "model", "layered, cell, graph"),
        ({"model": "brain", "format": 2}, "format", "Upgrade"),
        ({**CELL, "membrane": {"treshold": -50}}, "membrane.treshold", "unknown"),
        ({**CELL, "duration": 10.05}, "duration", "0.1 ms"),
        (
            {"model": "graph", "nodes": [{}], "links": [{"source": 0}]},
            "links[0].target",
            "required",
        ),
        ({**xor(), "seed": -1}, "seed", "at least 0"),
        (7, "experiment", "object"),
    ],
)
def test_errors_name_plain_fields(api, experiment, field, words):
    problem = api.post("/runs", json={"experiment": experiment}).json()
    assert (problem["status"], problem["field"]) == (422, field)
    assert words in problem["message"]


def test_attractors_are_searched_only_in_small_graphs(server, api):
    def search(experiment):
        return api.get(f"/sessions/{server.session(experiment)}/attractors").json()

    clock = {
        "model": "graph",
        "nodes": [{"threshold": 0}],
        "links": [{"source": 0, "target": 0, "weight": -1}],
    }
    assert search(clock)["attractors"] == [{"period": 2, "outputs": [[0], [1]], "starts": 2}]
    assert search({"model": "graph", "nodes": [{}] * 11})["code"] == "too_many_starts"
    assert search(CELL)["code"] == "graph_only"


@pytest.mark.parametrize(("path", "status"), [("/runs", "200"), ("/sessions", "201")])
def test_openapi_describes_each_models_reply(server, api, path, status):
    schema = api.get(f"{server.url}/openapi.json").json()
    reply = schema["paths"][f"/api/v1{path}"]["post"]["responses"][status]
    choices = reply["content"]["application/json"]["schema"]["anyOf"]
    kinds = [schema["components"]["schemas"][choice["$ref"].split("/")[-1]] for choice in choices]
    described = {kind["properties"]["model"]["const"]: set(kind["properties"]) for kind in kinds}
    for experiment in (xor(stop={"steps": 1}), CELL, GRAPH):
        given = api.post(path, json={"experiment": experiment}).json()
        assert set(given) == described[given["model"]]
