"""Bad input gets a problem document that names the field and the mend."""

import json

import pytest

from experiments import XOR, layered, xor


def with_layer(**layer):
    return layered({"size": 1, "transfer": "sigmoid", **layer})


def competing(inputs, **settings):
    return layered((2, "linear"), data={"inputs": inputs}, rule="winner_take_all", **settings)


REFUSED = [
    (layered((1, "step"), rule="delta"), "network.layers[0].transfer", "sigmoid"),
    (layered((2, "sign"), (1, "tanh")), "network.layers[0].transfer", "continuous"),
    (layered((1, "tanh"), rule="perceptron"), "network.layers[0].transfer", "step or sign"),
    (layered((1, "sign"), rule="perceptron_mistake"), "data.targets", "−1"),
    (xor(rule="lms"), "network.layers", "backprop"),
    (xor(data={"inputs": XOR["inputs"]}), "data.targets", "one row of targets"),
    (xor(data={**XOR, "targets": [[0]]}), "data.targets", "4"),
    (xor(data={**XOR, "inputs": [[0, 0], [1], [0, 1], [1, 1]]}), "data.inputs[1]", "needs 2"),
    (xor(data={**XOR, "inputs": []}), "data.inputs", "at least 1"),
    (xor(data={**XOR, "inputs": [0, 1, 2, 3]}), "data.inputs[0]", "square brackets"),
    (xor(data={**XOR, "features": ["x3"]}), "data.features[0]", "1 to 2"),
    (xor(data={}), "data.inputs", "generator"),
    (layered((2, "sigmoid")), "network.layers[0].size", "equal"),
    (with_layer(weights=[[1, 2, 3]]), "network.layers[0].weights[0]", "needs 2"),
    (with_layer(weights=[[1, 2], [3, 4]]), "network.layers[0].weights", "each neuron"),
    (with_layer(offsets=[1, 2]), "network.layers[0].offsets", "each neuron"),
    (with_layer(transfer="sigmod"), "network.layers[0].transfer", "'sigmoid'"),
    (with_layer(transfer="softmax"), "network.layers[0].transfer", "sigmoid"),
    (with_layer(wieghts=[[1, 2]]), "network.layers[0].wieghts", "spelling"),
    (with_layer(weights=[[1, float("nan")]]), "network.layers[0].weights[0][1]", "finite"),
    (with_layer(cut=[{"neuron": 0, "source": 2}]), "network.layers[0].cut[0]", "from 0"),
    (layered((500, "tanh"), (500, "tanh"), (1, "tanh")), "network.layers", "100,000"),
    (competing([[1, 0]]), "network.offset", "none"),
    (competing([[1, 0], [0, 0]], offset="none"), "data.inputs[1]", "normalize"),
    (xor(rate=0), "learning.rate", "above 0"),
    (xor(rate="fast"), "learning.rate", "fast"),
    (xor(batch=0), "learning.batch", '"all"'),
    (xor(adam={}, momentum=0.5), "learning.momentum", "Adam"),
    (xor(seed=2**53), "seed", "below"),
    (xor(stop={"steps": 10**12}), "stop", "fewer steps"),
    (xor(edits=[{"step": 1, "kind": "weight", "layer": 5, "value": 1}]), "edits[0]", "no such"),
    ({**xor(), "format": 2}, "format", "Upgrade"),
    ({**xor(), "\ud800": 2}, "", ""),
]


@pytest.mark.parametrize(
    ("experiment", "field", "mend"), REFUSED, ids=[case[1] for case in REFUSED]
)
def test_an_experiment_is_refused(api, experiment, field, mend):
    body = json.dumps({"experiment": experiment})
    reply = api.post("/runs", content=body, headers={"content-type": "application/json"})
    assert (reply.status_code, reply.headers["content-type"]) == (422, "application/problem+json")
    assert reply.json()["detail"].startswith(field and f"{field}: ")
    assert mend in reply.json()["detail"]


@pytest.mark.parametrize("body", [b"{", b"\xff\xfe{", b"[" * 100_000])
def test_unreadable_json(api, body):
    reply = api.post("/runs", content=body, headers={"content-type": "application/json"})
    assert 400 <= reply.status_code < 500
    assert "JSON" in reply.json()["detail"]


def test_limits(api):
    assert api.post("/runs", json={"title": "x" * 17_000_000}).status_code == 413
    long_trace = {"experiment": xor(stop={"steps": 10**6}), "trace": 10**6}
    assert api.post("/runs", json=long_trace).json()["field"] == "trace"
    assert (
        api.post("/runs", json={"experiment": xor(), "predict": [[1]]}).json()["field"]
        == "predict[0]"
    )


@pytest.mark.parametrize(
    ("accepted", "words"),
    [
        ("zh-CN,zh;q=0.9", "请输入"),
        ("zh-TW", "請輸入"),
        ("fr, zh-HK;q=0.5", "請輸入"),
        ("de", "Use a number"),
    ],
)
def test_errors_speak_the_callers_language(api, accepted, words):
    reply = api.post(
        "/sessions", json={"experiment": xor(rate=-1)}, headers={"accept-language": accepted}
    )
    assert words in reply.json()["detail"]
