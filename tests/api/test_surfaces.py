import numpy as np
import pytest

from experiments import EXAMPLES, layered, xor

LINE = {"inputs": [[-1], [0], [2]], "targets": [[-1], [1], [5]]}
HIDDEN_AXES = [{"layer": 1, "neuron": 0, "source": None}, {"layer": 0, "neuron": 1, "source": 0}]


def line_fit(**settings):
    unit = {"size": 1, "transfer": "linear", "weights": [[-1]], "offsets": [3]}
    return layered(unit, data=LINE, **{"rule": "lms", "rate": 0.05, "batch": "all", **settings})


def surface(api, experiment, **options):
    reply = api.post("/surfaces", json={"experiment": experiment, **options})
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_a_linear_unit_gives_the_textbook_bowl(api):
    found = surface(api, line_fit(), bounds=[[-2, 4], [-3, 1]], size=7)
    w, threshold = np.meshgrid(np.linspace(-2, 4, 7), np.linspace(-3, 1, 7))
    bowl = sum(0.5 * (d - (w * x - threshold)) ** 2 for x, d in ((-1, -1), (0, 1), (2, 5)))
    assert np.array(found["errors"]) == pytest.approx(bowl)
    assert not found["is_slice"]
    path = found["path"]
    assert (path["x"][0], path["y"][0]) == (-1, 3)
    assert (path["x"][-1], path["y"][-1], path["ended"]) == (
        pytest.approx(2),
        pytest.approx(-1),
        True,
    )


def test_a_slice_passes_through_the_run_at_its_step(api):
    state = api.post("/runs", json={"experiment": xor(stop={"steps": 1001})}).json()
    here = state["layers"][1]["offsets"][0], state["layers"][0]["weights"][1][0]
    bounds = [[value, value + 1] for value in here]
    found = surface(api, xor(), step=1001, until=1001, axes=HIDDEN_AXES, bounds=bounds, size=2)
    assert found["is_slice"]
    assert found["axes"] == HIDDEN_AXES
    assert found["errors"][0][0] == state["error"] == found["path"]["errors"][-1]
    assert (found["path"]["x"][-1], found["path"]["y"][-1]) == here


def test_a_session_gives_the_same_slice_and_stays_as_it_was(api, server):
    session = server.session(xor())
    before = api.post(f"/sessions/{session}/seek", json={"step": 9}).json()
    options = {"step": 500, "axes": HIDDEN_AXES, "bounds": [[-3, 3], [-2, 2]], "size": 5}
    grid = api.post(f"/sessions/{session}/surface", json=options).json()
    assert grid["errors"] == surface(api, xor(), **options)["errors"]
    assert api.get(f"/sessions/{session}").json()["layers"] == before["layers"]


def test_two_weights_with_a_frozen_threshold_are_the_whole_surface(api):
    found = surface(api, layered((1, "sigmoid"), rule="delta", learn_offsets=False), size=2)
    assert [axis["source"] for axis in found["axes"]] == [0, 1]
    assert not found["is_slice"]


def test_a_diverging_run_keeps_a_finite_surface_near_its_start(api):
    found = surface(api, line_fit(rate=5), size=5)
    assert np.isfinite(found["errors"]).all()
    assert max(np.abs(found["x"])) < 100


@pytest.mark.parametrize(
    ("experiment", "options", "code"),
    [
        (layered((1, "sign"), rule="hebb"), {}, "surface_needs_error"),
        (layered((1, "linear"), data=LINE, offset="none"), {}, "surface_needs_two"),
        (xor(), {"axes": [HIDDEN_AXES[0]] * 2}, "surface_same_axes"),
        (xor(), {"axes": [HIDDEN_AXES[0], {"neuron": 0, "source": 2}]}, "no_such_link"),
        (xor(), {"axes": [HIDDEN_AXES[0], {"layer": 2, "neuron": 0}]}, "no_such_link"),
        (xor(), {"bounds": [[1, 1], [0, 1]]}, "surface_bounds"),
        (xor(stop={"epochs": 10**11}), {"step": 10**11}, "too_much_work"),
    ],
)
def test_refusals_name_their_cause(api, experiment, options, code):
    reply = api.post("/surfaces", json={"experiment": experiment, **options})
    assert (reply.status_code, reply.json()["code"]) == (422, code)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_worked_example_has_a_surface_or_a_reason(api, name):
    reply = api.post("/surfaces", json={"experiment": EXAMPLES[name], "size": 3}).json()
    assert len(reply.get("errors", [])) == 3 or reply["code"] == "surface_needs_error"
