import numpy as np
import pytest

from experiments import XOR, layered, xor

BY_HAND = layered(
    {"size": 2, "transfer": "step", "weights": [[1, 1], [1, 1]], "offsets": [0.5, 1.5]},
    {"size": 1, "transfer": "step", "weights": [[1, -1]], "offsets": [0.5]},
    rule="none",
)


def session_at(api, experiment, step=0):
    path = "/sessions/" + api.post("/sessions", json={"experiment": experiment}).json()["id"]
    return path, api.post(f"{path}/seek", json={"step": step}).json()


def sigmoid_layer(layer, inputs):
    return 1 / (1 + np.exp(-(np.array(inputs) @ np.transpose(layer["weights"]) - layer["offsets"])))


def test_every_transfer_function_is_listed_and_can_be_read(api):
    names = [curve["transfer"] for curve in api.get("/transfers").json()]
    assert len(names) == 12
    for name in names:
        curve = api.get(f"/transfers/{name}", params={"scale": 2, "reach": 3, "lang": "en"}).json()
        assert (curve["nets"][0], curve["nets"][-1]) == (-3, 3)
        assert curve["outputs"] == sorted(curve["outputs"])


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("/transfers/cosine", "transfer"),
        ("/transfers/tanh?scale=0", "scale"),
        ("/transfers/tanh?reach=nan", "reach"),
        ("/transfers/stochastic?draws=1000000", "draws"),
    ],
)
def test_a_bad_curve_is_refused_by_name(api, path, named):
    reply = api.get(path)
    assert 400 <= reply.status_code < 500
    assert named in reply.json()["detail"]


def test_the_steepest_allowed_curve_is_finite(api):
    curve = api.get("/transfers/linear", params={"scale": 1e-6, "reach": 1e9}).json()
    assert curve["outputs"][-1] == pytest.approx(1e15)


def test_points_are_followed_through_every_layer(api):
    path, _ = session_at(api, BY_HAND)
    points = api.get(f"{path}/responses", params={"point": ["0.2,0.3", "2,-0.25"]}).json()["points"]
    assert [(point["nets"], point["outputs"], point["label"]) for point in points] == [
        ([[0, -1], [0.5]], [[1, 0], [1]], 1),
        ([[1.25, 0.25], [-0.5]], [[1, 1], [0]], 0),
    ]


@pytest.mark.parametrize("points", [["1"], ["1,2", "1,2,3"], ["1,x"], ["inf,0"], ["0,0"] * 33, []])
def test_bad_points_are_refused_by_name(api, points):
    reply = api.get(f"{session_at(api, BY_HAND)[0]}/responses", params={"point": points})
    assert reply.status_code == 422
    assert "point" in reply.json()["detail"]


def test_the_hidden_space_of_xor_by_hand(api):
    space = api.get(f"{session_at(api, BY_HAND)[0]}/hidden-space", params={"side": 2}).json()
    assert space["points"] == [[0, 0], [1, 0], [1, 0], [1, 1]]
    assert space["lines"] == [[1, -1, -0.5]]
    assert space["picture"] == [0, 0, 0, 255]


def test_a_wider_layer_is_sliced_through_its_means(api):
    path, state = session_at(api, layered((3, "sigmoid"), (1, "sigmoid")), 50)
    space = api.get(f"{path}/hidden-space", params={"across": 2, "up": 0}).json()
    hidden, output = sigmoid_layer(state["layers"][0], XOR["inputs"]), state["layers"][1]
    assert space["points"] == pytest.approx(hidden[:, [2, 0]], abs=1e-6)
    w, threshold = output["weights"][0], output["offsets"][0]
    assert space["lines"][0] == pytest.approx([w[2], w[0], w[1] * hidden[:, 1].mean() - threshold])
    assert space["mesh"][0][0] == pytest.approx(space["points"][0], abs=1e-4)


def test_looking_before_the_update_leaves_the_run_alone(api):
    path, state = session_at(api, xor(), 7)
    before = api.get(f"{path}/hidden-space", params={"before_update": True}).json()
    earlier = api.get(f"{session_at(api, xor(), 6)[0]}/hidden-space").json()
    assert {**before, "step": 6} == earlier
    assert api.get(path).json()["layers"] == state["layers"]


@pytest.mark.parametrize(
    "layers",
    [[(1, "relu"), (3, "softmax")], [(4, "tanh"), (5, "linear"), (3, "sigmoid")]],
)
def test_several_classes_are_pictured_by_class(api, layers):
    blobs = {"generator": {"name": "blobs", "classes": 3, "samples": 30}}
    path, _ = session_at(api, layered(*layers, data=blobs, rate=0.01), 30)
    space = api.get(f"{path}/hidden-space", params={"side": 8, "up": 99}).json()
    assert (space["shading"], len(space["picture"]), len(space["points"])) == ("classes", 128, 30)
    assert space["plane"]["axes"] == [0, None if layers[-2][0] == 1 else 1]


def test_a_diverged_run_still_has_a_finite_hidden_space(api):
    path, state = session_at(api, layered((2, "linear"), (1, "linear"), rate=50), 4000)
    reply = api.get(f"{path}/hidden-space")
    assert (state["status"], reply.status_code) == ("diverged", 200)
    assert "null" not in reply.text


def test_one_layer_has_no_hidden_space(api):
    reply = api.get(f"{session_at(api, layered((1, 'sigmoid')))[0]}/hidden-space")
    assert reply.status_code == 422
    assert "hidden layer" in reply.json()["detail"]
