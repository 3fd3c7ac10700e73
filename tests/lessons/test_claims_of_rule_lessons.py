"""What the texts of the lessons on learning rules claim."""

import json
from pathlib import Path

import numpy as np
import pytest

from lesson_files import experiment_of, records_of, state_of
from neurostep_engine import Timeline

EXAMPLES = json.loads((Path(__file__).parents[1] / "worked_examples.json").read_text("utf-8"))


def column(lesson, prompt, quantity):
    """A single neuron's quantity at each step."""
    return [getattr(record.layers[0], quantity)[0] for record in records_of(lesson, prompt)]


def printed(values):
    return pytest.approx(np.array(values), abs=5e-4)


@pytest.mark.parametrize(
    ("example", "lesson", "prompt"),
    [
        ("course-hebb-sign", "hebb", None),
        ("course-hebb-continuous", "hebb", 1),
        ("course-perceptron-homework", "perceptron-rule", None),
        ("course-delta-homework", "delta-rule", None),
        ("course-lms-homework", "widrow-hoff", None),
        ("course-backprop-homework", "backprop-homework", None),
        ("outstar", "outstar", None),
    ],
)
def test_an_exercise_has_the_numbers_of_its_worked_example(example, lesson, prompt):
    trace = next(found["trace"] for found in EXAMPLES if found["name"] == example)
    for expected in trace:
        record = state_of(lesson, prompt, expected["step"]).record
        for layer, quantities in zip(record.layers, expected["layers"], strict=True):
            for name, value in quantities.items():
                assert getattr(layer, name) == pytest.approx(np.array(value), abs=1e-9)


def test_three_rules_give_three_signals_for_one_sample():
    first = records_of("general-rule")[0].layers[0]
    assert first.net + first.output + first.slope == printed([1, 0.462, 0.393])
    signals = [column("general-rule", prompt, "signal")[0] for prompt in range(3)]
    assert signals == printed([-0.575, -2, 0.462])


def test_hebb_with_a_sigmoid_moves_the_same_way_by_less():
    assert column("hebb", 0, "signal") == [1, -1, -1]
    assert column("hebb", 1, "signal") == printed([0.905, -0.077, -0.933])
    assert column("hebb", 1, "weights")[-1] == printed([1.828, -3.704, 2.445, -0.783])


def test_hebb_needs_its_saturation_limit():
    assert column("hebb", 2, "weights")[-1][1:3] == [-10, 10]
    unlimited = experiment_of("hebb", 2)
    unlimited["learning"]["weight_limit"] = None
    assert Timeline(unlimited).seek(30).layers[0].weights[0][2] == 45


def test_the_perceptron_homework_ends_by_itself_at_any_rate():
    assert column("perceptron-rule", 0, "net") == [1, -1, -11, 3]
    slow = state_of("perceptron-rule", 1)
    assert (slow.status, slow.step) == ("converged", 8)
    assert slow.layers[0].weights[0] == pytest.approx([0.6, -0.8, 0.6])
    assert column("perceptron-rule", 2, "weights")[0] == [-1, -1, 2]


def test_tanh_and_saturation_change_the_delta_homework():
    assert column("delta-rule", 1, "output")[0] == printed(0.762)
    assert column("delta-rule", 0, "signal")[0] / column("delta-rule", 2, "signal")[0] > 400


def test_lms_ignores_the_transfer_function():
    assert column("widrow-hoff", 1, "weights") == column("widrow-hoff", 0, "weights")


def test_lms_overshoots_at_twice_the_rate():
    records = records_of("widrow-hoff", 2)
    for record, factor in zip(records, (-1.5, -2), strict=False):
        layer = record.layers[0]
        assert record.target[0] - np.dot(layer.weights[0], record.input) == factor * layer.signal[0]
    assert state_of("widrow-hoff", 2).error > 100 * state_of("widrow-hoff", 2, 0).error


@pytest.mark.parametrize(
    ("prompt", "weights", "threshold", "right"),
    [(0, [2, 2], 2, True), (1, [6, 6], 6, True), (2, [1, 1], -1, False)],
)
def test_correlation_learns_and_only_with_bipolar_samples(prompt, weights, threshold, right):
    state = state_of("correlation", prompt)
    assert (state.layers[0].weights, state.layers[0].offsets) == ([weights], [threshold])
    assert (state.error == 0) == right


def test_an_outstar_nears_its_pattern_or_the_mean_of_two():
    assert column("outstar", 0, "weights") == printed([[0.8**n - 1] for n in range(1, 21)])
    middle = [record.layers[0].weights[1][0] for record in records_of("outstar", 1)]
    assert middle[-2:] == pytest.approx([-0.11, 0.11], abs=0.005)
