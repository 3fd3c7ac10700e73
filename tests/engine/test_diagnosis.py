"""Both ways, on many seeds: faults are found and mended, and healthy runs are left in peace."""

import itertools

import numpy as np
import pytest

from experiments import EXAMPLES, XOR, layered, xor
from neurostep_engine import start
from neurostep_engine.diagnosis.case import Case
from neurostep_engine.diagnosis.findings import diagnose
from neurostep_engine.diagnosis.separability import overlap
from neurostep_engine.diagnosis.signs import stable_rate

STEP, SIGMOID, TANH, LINEAR = ((1, name) for name in ("step", "sigmoid", "tanh", "linear"))
AND = {**XOR, "targets": [[0], [0], [0], [1]]}
LARGE = {**XOR, "inputs": [[100, 2000], [150, 3000], [350, 4000], [300, 500]]}
LARGE_AND = {"inputs": (np.array(XOR["inputs"]) * 900).tolist(), "targets": AND["targets"]}
CLASHING = {"inputs": [*XOR["inputs"], [1, 1]], "targets": [*XOR["targets"], [1]]}
HUGE_WEIGHT = {"step": 100, "kind": "weight", "source": 0, "value": 500}
BRIEF = {"epochs": 60}


def generated(name, **settings):
    return {"generator": {"name": name, **settings}}


def finished(document):
    trainer = start(document)
    trainer.advance(10**9)
    return trainer


def findings_of(document):
    work = diagnose(Case(finished(document)))
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value


def seeded(document, count):
    return [{**document, "seed": s, "data": {**document["data"], "seed": s}} for s in range(count)]


def all_right(document):
    trainer = finished(document)
    targets = trainer.data.targets
    middle = (targets.min() + targets.max()) / 2
    return np.array_equal(trainer.predict(trainer.data.raw) > middle, targets > middle)


def hidden(**settings):
    return layered({"size": 2, "transfer": "sigmoid", **settings}, SIGMOID)


FAULTS = [
    ("not_separable", layered(STEP, rule="perceptron", stop={"steps": 3})),
    ("not_separable", layered(SIGMOID, rule="delta")),
    ("not_separable", layered((3, "linear"), SIGMOID)),
    ("not_separable", layered(STEP, data=AND, offset="none", rule="perceptron")),
    ("identical_units", {**xor(), "network": {**xor()["network"], "init": "zero"}}),
    ("rate_too_high", layered(LINEAR, data=AND, rule="lms", rate=2)),
    ("rate_too_high", xor(rate=100)),
    ("rate_too_low", xor(rate=1e-5)),
    ("penalty_overshoots", xor(rate=0.3, l2=10)),
    ("penalty_too_strong", xor(l2=0.1)),
    ("limit_too_tight", xor(weight_limit=0.5)),
    ("target_out_of_range", xor(data={**XOR, "targets": [[-1], [1], [1], [-1]]})),
    ("target_out_of_range", layered((1, "sign"), data=AND, rule="perceptron")),
    ("unscaled_inputs", layered(LINEAR, data=LARGE_AND, rule="lms", rate=0.01)),
    ("unscaled_inputs", layered((3, "sigmoid"), SIGMOID, data=LARGE)),
    ("contradictory_samples", xor(data=CLASHING)),
    ("contradictory_samples", layered(STEP, data=CLASHING, rule="perceptron")),
    ("saturated_units", hidden(weights=[[20, 25], [30, 22]], offsets=[-15, -18])),
    ("dead_units", hidden(transfer="relu", offsets=[5, 5])),
]
HEALTHY = [
    xor(stop={"steps": 0}),
    xor(stop={"epochs": 30}),
    xor(stop={"epochs": 200}),
    layered((4, "tanh"), SIGMOID),
    layered(STEP, data=AND, rule="perceptron", stop={"steps": 2}),
    layered(LINEAR, data=AND, rule="lms", rate=0.1),
    layered(LINEAR, data=AND, rule="lms", rate=0.1, edits=[HUGE_WEIGHT], stop={"steps": 101}),
    layered(SIGMOID, data=generated("blobs", noise=1), rule="delta", rate=0.1, stop=BRIEF),
    layered(SIGMOID, data=generated("blobs", noise=1, samples=20), rule="delta", rate=0.1),
    layered((6, "tanh"), TANH, data=generated("circle", noise=0.5), rate=0.03, stop=BRIEF),
    layered((6, "tanh"), LINEAR, data=generated("sine", noise=0.5), rate=0.02, stop=BRIEF),
    layered(LINEAR, data=generated("plane", noise=0.8), rule="lms", rate=0.01, stop=BRIEF),
    layered((12, "tanh"), (8, "tanh"), TANH, data=generated("spirals"), rate=0.02, stop=BRIEF),
    layered((3, "softmax"), data=generated("blobs", classes=3, noise=0.7), rate=0.02, stop=BRIEF),
]


@pytest.mark.parametrize(("name", "fault"), FAULTS)
def test_a_fault_is_named_and_its_remedy_works(name, fault):
    for document in seeded(fault, 8):
        remedies = {finding.name: finding.remedy for finding in findings_of(document)}
        if remedies or not all_right(document):
            assert all_right({**document, **remedies[name].changes})


@pytest.mark.parametrize("healthy", HEALTHY)
def test_a_healthy_run_has_no_findings(healthy):
    assert [findings_of(document) for document in seeded(healthy, 15)] == [[]] * 15


@pytest.mark.parametrize("name", EXAMPLES)
def test_textbook_exercises_have_no_findings(name):
    assert findings_of(EXAMPLES[name]) == []


def test_xor_is_warned_of_on_just_the_seeds_where_it_sticks():
    stuck = 0
    for document in seeded(xor(rate=2, stop={"epochs": 3000}), 40):
        findings = findings_of(document)
        assert bool(findings) == (finished(document).error() > 0.1)
        assert all(all_right({**document, **finding.remedy.changes}) for finding in findings)
        stuck += bool(findings)
    assert stuck


def test_two_causes_are_both_named():
    document = layered(LINEAR, rule="lms", rate=3)
    too_high, inseparable = findings_of(document)
    assert (too_high.name, inseparable.name) == ("rate_too_high", "not_separable")
    assert finished({**document, **too_high.remedy.changes}).error() < 0.7


def test_a_neuron_that_never_wins_is_moved_onto_a_sample():
    data = {"inputs": [[0, 0], [0, 1], [9, 0], [9, 1]]}
    layer = {"size": 2, "transfer": "linear", "weights": [[1, 1], [-50, -50]]}
    settings = {"rule": "winner_take_all", "winner": "distance", "normalize": False, "rate": 0.1}
    document = layered(layer, data=data, offset="none", **settings)
    [finding] = findings_of(document)
    assert (finding.name, finding.evidence) == ("never_wins", {"neurons": [1]})
    centres = finished({**document, **finding.remedy.changes}).weights(0)
    assert centres == pytest.approx(np.array([[0, 0.5], [9, 0.5]]), abs=0.05)


def separable(inputs, targets):
    data = {"inputs": inputs, "targets": [[target] for target in targets]}
    return overlap(start(layered(STEP, data=data, rule="perceptron")), 0) is None


def test_104_boolean_functions_of_three_inputs_are_separable():
    corners = [list(corner) for corner in itertools.product((0, 1), repeat=3)]
    assert sum(separable(corners, table) for table in itertools.product((0, 1), repeat=8)) == 104


@pytest.mark.parametrize(("gap", "expected"), [(1e-9, True), (0, False)])
def test_a_tiny_gap_still_separates(gap, expected):
    assert separable([[0, 0], [0.2, 0.6], [0.1, 0.3 + gap]], [0, 0, 1]) is expected


@pytest.mark.parametrize("settings", [{}, {"loss": "sse"}, {"momentum": 0.5}])
def test_the_batch_stability_bound_is_sharp(settings):
    def lms(rate):
        return layered(LINEAR, data=AND, rule="lms", batch="all", rate=rate, **settings)

    bound = stable_rate(start(lms(1)))
    assert finished(lms(0.98 * bound)).error() < 1 < finished(lms(1.02 * bound)).error()
