"""The figures' data as plain arrays."""

import numpy as np
import pytest

from experiments import CLOUD, EXAMPLES, layered, xor


def post(api, path, experiment, **options):
    reply = api.post(path, json={"experiment": experiment, **options})
    assert reply.status_code == 200, reply.text
    return reply.json()


def sigmoid_layer(layer, inputs):
    return 1 / (1 + np.exp(layer["offsets"] - inputs @ np.transpose(layer["weights"])))


def test_the_map_lines_and_metrics_follow_from_the_weights(api):
    experiment = layered((3, "sigmoid"), (1, "sigmoid"), data=CLOUD, stop={"steps": 900})
    hidden, output = post(api, "/runs", experiment)["layers"]
    figures = post(api, "/figures", experiment, size=5, bounds=[[-1, 1], [0, 8]])
    drawn = figures["map"]
    assert (drawn["across"], drawn["up"]) == ([-1, -0.5, 0, 0.5, 1], [0, 2, 4, 6, 8])
    inside = sigmoid_layer(hidden, np.dstack(np.meshgrid(drawn["across"], drawn["up"])))
    answers = sigmoid_layer(output, inside)[..., 0]
    np.testing.assert_allclose(drawn["outputs"][0], answers, 1e-12)
    assert drawn["classes"] == (answers > 0.5).tolist()
    first = post(api, "/figures", experiment, size=5, bounds=[[-1, 1], [0, 8]], layer=0)
    np.testing.assert_allclose(first["map"]["outputs"], inside.transpose(2, 0, 1), 1e-12)
    assert figures["lines"] == np.c_[hidden["weights"], np.negative(hidden["offsets"])].tolist()

    scene = figures["scene"]
    outputs = sigmoid_layer(output, sigmoid_layer(hidden, np.array(scene["inputs"])))
    np.testing.assert_allclose(figures["outputs"], outputs, 1e-12)
    right = (outputs > 0.5) == scene["targets"]
    assert figures["test"]["accuracy"] == right[scene["test_rows"]].mean()


def test_one_input_gives_the_fitted_curve(api):
    line = {"size": 1, "transfer": "linear", "weights": [[2]], "offsets": [1]}
    experiment = layered(line, data={"inputs": [[0], [1]], "targets": [[0], [3]]}, offset="bias")
    drawn = post(api, "/figures", experiment, step=0, size=3, bounds=[[0, 4], [0, 1]])["map"]
    assert (drawn["up"], drawn["outputs"]) == (None, [[[1, 5, 9]]])


@pytest.mark.parametrize("experiment", EXAMPLES.values(), ids=EXAMPLES)
def test_curves_hold_the_states_of_their_steps(server, api, experiment):
    curves, session = post(api, "/curves", experiment, step=3), server.session(experiment)
    series = dict(zip(curves["names"], curves["values"], strict=True))
    for index, step in enumerate(curves["steps"]):
        state = api.post(f"/sessions/{session}/seek", json={"step": step}).json()
        assert (step, series["error"][index]) == (index, state["error"])
        assert series["layers[0].weights[0][0]"][index] == state["layers"][0]["weights"][0][0]


def test_a_long_curve_is_thinned_and_ends_at_the_last_step(api):
    experiment = xor(stop={"steps": 100_001})
    curves = post(api, "/curves", experiment)
    assert len(curves["steps"]) < 600
    end = post(api, "/runs", experiment)
    assert (curves["steps"][-1], curves["values"][0][-1]) == (100_001, end["error"])


def test_cells_and_graphs_have_curves(api):
    cell = post(api, "/curves", {"model": "cell"}, step=2)
    assert cell == {"steps": [0, 1, 2], "names": ["potential"], "values": [[-70] * 3]}
    graph = post(api, "/curves", {"model": "graph", "nodes": [{"threshold": -1}]}, step=1)
    assert dict(zip(graph["names"], graph["values"], strict=True))["outputs[0]"] == [0, 1]


def test_a_session_gives_the_same_and_stays_where_it_is(server, api):
    path = f"/sessions/{server.session(xor())}"
    api.post(f"{path}/seek", json={"step": 50})
    for step, asked in ((7, {"step": 7}), (90, {"step": 90}), (50, {})):
        figures = api.post(f"{path}/figures", json=asked).json()
        assert figures == post(api, "/figures", xor(), step=step)
        curves = api.get(f"{path}/curves", params=asked).json()
        assert curves == post(api, "/curves", xor(), step=step)


@pytest.mark.parametrize(
    "options",
    [{"axes": [0, 2]}, {"axes": [1, 1]}, {"bounds": [[1, 0], [0, 1]]}, {"layer": 2}, {"size": 200}],
)
def test_a_figure_that_cannot_be_drawn_is_refused_by_field(api, options):
    wide = layered((400, "tanh"), (1, "tanh"))
    reply = api.post("/figures", json={"experiment": wide, "step": 0, "layer": 0, **options})
    assert (reply.status_code, [reply.json()["field"]]) == (422, [*options])
