import pytest

from experiments import XOR, layered, xor

PERCEPTRON_XOR = layered((1, "step"), rule="perceptron")


def post(api, path, experiment, **more):
    reply = api.post(path, json={"experiment": experiment, **more})
    assert reply.is_success, reply.text
    return reply.json()


def test_the_remedy_for_xor_does_what_it_says(api):
    [finding] = post(api, "/diagnoses", PERCEPTRON_XOR)["findings"]
    assert finding["evidence"] == {"neuron": 0, "high": [1, 2], "low": [0, 3]}
    assert "{2, 3}" in finding["message"]
    remedy = finding["remedy"]
    run = post(api, "/runs", {**PERCEPTRON_XOR, **remedy["changes"]}, predict=XOR["inputs"])
    assert (run["step"], run["error"]) == (remedy["steps"], remedy["error"])
    assert [[round(output)] for [output] in run["predictions"]] == XOR["targets"]


def test_a_healthy_run_has_no_findings(api):
    assert post(api, "/diagnoses", layered((4, "tanh"), (1, "sigmoid")))["findings"] == []


def test_lms_is_told_its_stability_bound(api):
    data = {"inputs": [[3, 4], [1, 0]], "targets": [[1], [2]]}
    lms = layered((1, "linear"), data=data, offset="none", rule="lms", rate=1)
    [finding] = post(api, "/diagnoses", lms)["findings"]
    assert finding["evidence"]["bound"] == pytest.approx(2 / 25)
    assert "below 0.08" in finding["message"]


@pytest.mark.parametrize(("language", "word"), [("zh-Hans", "学习率"), ("zh-Hant", "學習率")])
def test_findings_are_in_the_callers_language(api, language, word):
    [finding] = post(api, f"/diagnoses?lang={language}", xor(rate=0.3, l2=10))["findings"]
    assert finding["name"] == "penalty_overshoots"
    assert word in finding["message"]


def test_a_session_is_diagnosed_at_any_step_and_stays_put(api):
    wild_rate = {"step": 40, "kind": "rate", "value": 9}
    data = {**XOR, "targets": [[0], [1], [1], [1]]}
    experiment = layered((1, "linear"), data=data, rule="lms", rate=0.1, edits=[wild_rate])
    session = f"/sessions/{post(api, '/sessions', experiment)['id']}"
    assert api.get(f"{session}/diagnosis?step=39").json() == {"step": 39, "findings": []}
    [finding] = api.get(f"{session}/diagnosis?step=60").json()["findings"]
    assert (finding["name"], finding["remedy"]["changes"]["edits"]) == ("rate_too_high", [])
    assert api.get(f"{session}/diagnosis").json()["step"] == 0


def test_an_endless_run_is_refused(api):
    reply = api.post("/diagnoses", json={"experiment": xor(stop={"steps": 10**15})})
    assert (reply.status_code, reply.json()["code"]) == (422, "too_much_work")
