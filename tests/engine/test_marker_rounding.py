"""Where honest rounding ends and a wrong number begins."""

from random import Random

import numpy as np
import pytest

from experiments import EXAMPLES, layered
from marking import answer, mark, names
from students import KINDS, VIEWS, Student, exercise, hand_in

SATURATED = EXAMPLES["course-backprop-homework"]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("figures", [True, False])
@pytest.mark.parametrize("carries", ["nothing", "lines", "operations"])
def test_the_courses_saturated_step_is_right_however_it_is_rounded(carries, figures, view):
    for decimals in (3, 4):
        answers = hand_in(Student(decimals, carries, figures=figures), SATURATED, view)
        assert mark(SATURATED, answers, 3).correct


def test_zeros_that_the_students_own_figures_would_show_are_wrong():
    # δ = (2.58e-6, -1.71e-4), and y₁ = 0.000 explains only the first neuron's zeros.
    zeros = answer(1, "weight_change", [[0, 0], [0, 0]])
    for beside in ([], [answer(1, "signal", [0.00726, 0.000435], layer=1)]):
        marking = mark(SATURATED, [zeros, *beside])
        assert marking.marks[0].cells == [["right"] * 2, ["wrong"] * 2]
        assert names(marking) == ["too_few_figures"]


def test_a_zero_is_wrong_where_no_rounding_gives_it():
    assert not mark(SATURATED, [answer(1, "signal", [0, 0.001], layer=1)]).correct


def test_a_short_vector_may_be_normalised_by_its_rounded_length():
    # |(0.1, 0.1)| ≈ 0.141 gives (0.709, 0.709), whose net on (0.6, 0.8) is 0.993, not 0.990.
    layer = {"size": 2, "transfer": "linear", "weights": [[0.1, 0.1], [0.9, -0.1]]}
    contest = layered(layer, data={"inputs": [[1.5, 2]]}, offset="none", rule="winner_take_all")
    assert mark(contest, [answer(1, "net", [0.993, 0.508])]).correct
    assert not mark(contest, [answer(1, "net", [0.990, 0.511])]).correct


def test_a_rare_run_of_roundings_the_same_way_is_allowed():
    layer = {"size": 1, "transfer": "bipolar_sigmoid", "weights": [[0.8, -0.7]], "offsets": [0.1]}
    data = {"inputs": [[1.5, 0.5], [1.5, 1], [2, -1]], "targets": [[-1], [-1], [1]]}
    batch = layered(
        layer, data=data, offset="threshold", stop={"steps": 3}, rule="delta", rate=0.8, batch=3
    )
    answers = hand_in(Student(3, "operations", order=2), batch, "weights")
    assert answers[-2]["value"][0][0] == -0.55  # Exactly, it is -0.5435.
    assert mark(batch, answers).correct


def test_a_rounding_on_the_way_may_tip_the_last_digit():
    layer = {"size": 2, "transfer": "linear", "weights": [[0.4, 0.8, 0.2], [-0.7, 0.8, -0.9]]}
    data = {"inputs": [[-0.5, 0.5, 1]]}
    contest = layered(layer, data=data, offset="none", rule="winner_take_all")
    # Exactly, the first net is 0.35635.
    nets = (0.356, 0.357, 0.359)
    marks = [mark(contest, [answer(1, "net", [net, -0.088])]).correct for net in nets]
    assert marks == [True, True, False]


@pytest.mark.parametrize(("written", "right"), [("-2", True), ("-2.00", True), ("-2.002", False)])
def test_a_fourth_figure_must_be_right_once_it_is_written(written, right):
    lms = EXAMPLES["course-lms-homework"]
    assert mark(lms, [answer(1, "signal", written)]).correct == right


def test_an_error_of_two_in_the_last_place_is_mostly_found():
    random, passed, blamed = Random(3), 0, set()
    for kind in KINDS * 4:
        experiment = exercise(kind, random)
        answers = hand_in(Student(3), experiment, random.choice(["everything", "weights"]))
        spoiled = random.choice(answers)
        values = np.array(spoiled["value"])
        values.flat[-1] += random.choice([-0.002, 0.002])
        spoiled["value"] = values.round(9).tolist()
        marking = mark(experiment, answers)
        passed += marking.correct
        blamed.update(names(marking))
    assert passed <= 3
    assert not blamed & {"transposed", "sensitivity", "offset_negated"}
