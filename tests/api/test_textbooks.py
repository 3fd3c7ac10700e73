import pytest

from experiments import EXAMPLES, XOR, layered, xor

BOOKS = ["han", "zurada", "hagan", "fausett", "li_hang", "modern"]


def rewritten(api, experiment, **wish):
    reply = api.post("/textbooks/apply", json={"experiment": experiment, **wish})
    assert reply.is_success, reply.text
    return {**experiment, **reply.json()["changes"]}


def run(api, experiment, **more):
    return api.post("/runs", json={"experiment": experiment, **more}).json()


def test_every_book_applies_to_every_exercise(api):
    assert [book["id"] for book in api.get("/textbooks").json()] == BOOKS
    for book in BOOKS:
        for exercise in EXAMPLES.values():
            assert run(api, rewritten(api, exercise, textbook=book))["step"] > 0


def test_threshold_and_bias_behave_alike_through_edits(api):
    edits = [
        {"step": 5, "kind": "weight", "layer": 1, "source": None, "value": 0.7},
        {"step": 9, "kind": "weight", "source": 1, "value": -2},
    ]
    typed = {"size": 2, "transfer": "sigmoid", "offsets": [0.3, -0.4]}
    before = layered(typed, (1, "sigmoid"), edits=edits, momentum=0.5, stop={"steps": 200})
    after = rewritten(api, before, conventions={"offset": "bias"})
    threshold, bias = (run(api, each, predict=XOR["inputs"]) for each in (before, after))
    assert bias["predictions"] == threshold["predictions"]
    assert bias["layers"][1]["offsets"] == [-threshold["layers"][1]["offsets"][0]]


def test_offsets_can_be_taken_away_with_all_that_names_them(api):
    edit = {"step": 1, "kind": "freeze", "source": None}
    bare = rewritten(api, xor(edits=[edit]), conventions={"offset": "none"})
    assert run(api, bare)["layers"][0]["offsets"] is None


@pytest.mark.parametrize(("book", "change"), [("han", -2), ("hagan", -1), ("li_hang", -1)])
def test_each_books_perceptron_change_on_a_mistake(api, book, change):
    layer = {"size": 1, "transfer": "sign", "weights": [[1]], "offsets": [0]}
    data = {"inputs": [[1], [-1]], "targets": [[-1], [1]]}
    exercise = layered(layer, data=data, rule="perceptron", rate=1, stop={"steps": 1})
    record = run(api, rewritten(api, exercise, textbook=book))["record"]
    assert record["layers"][0]["weight_change"] == [[change]]


def test_hagan_doubles_the_signal_and_damps_momentum(api):
    layer = {"size": 1, "transfer": "linear", "weights": [[0]]}
    data = {"inputs": [[1]], "targets": [[1]]}
    settings = {"rule": "lms", "rate": 0.1, "momentum": 0.8, "stop": {"steps": 1}}
    hagan = rewritten(api, layered(layer, data=data, offset="none", **settings), textbook="hagan")
    assert run(api, hagan)["layers"][0]["weights"] == [[pytest.approx((1 - 0.8) * 0.1 * 2)]]


def test_a_convention_that_cannot_apply_is_refused(api):
    wish = {"experiment": layered((1, "tanh")), "conventions": {"loss": "cross_entropy"}}
    assert api.post("/textbooks/apply", json=wish).json()["code"] == "cross_entropy_needs"
