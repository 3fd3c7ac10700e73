"""Variants of the course's homework, checked by a perceptron in exact fractions."""

from fractions import Fraction
from itertools import cycle

import numpy as np
import pytest

from neurostep.homework.course import course_homework
from neurostep_engine.exercises.design import one_design
from neurostep_engine.exercises.questions import Question
from neurostep_engine.exercises.variants import draw_variant
from neurostep_engine.exercises.writing_out import written_out
from neurostep_engine.studies.pacing import finish

COURSE = {entry.lesson: entry.exercise for entry in course_homework("en")}


def variants(lesson, **changes):
    exercise = COURSE[lesson]
    ready = exercise.model_copy(update={"experiment": written_out(exercise.experiment), **changes})
    drawn = [finish(draw_variant(ready, seed)) for seed in range(25)]
    assert all(fair for _, fair in drawn)
    assert drawn[3] == finish(draw_variant(ready, 3))
    return [variant.experiment for variant, _ in drawn]


def nets_until_clean(experiment):
    weights = [Fraction(str(w)) for w in experiment.network.layers[0].weights[0]]
    nets, wrong = [], []
    for row, (target,) in cycle(zip(experiment.data.inputs, experiment.data.targets, strict=True)):
        inputs = [Fraction(str(x)) for x in row]
        nets.append(sum(w * x for w, x in zip(weights, inputs, strict=True)))
        error = int(target) - (1 if nets[-1] >= 0 else -1)
        weights = [w + error * x for w, x in zip(weights, inputs, strict=True)]
        wrong.append(error != 0)
        if len(nets) % 2 == 0 and (not any(wrong[-2:]) or len(nets) > 50):
            return nets


@pytest.mark.parametrize("lesson", COURSE)
def test_variants_differ_and_stay_friendly(lesson):
    drawn = variants(lesson)
    assert len({experiment.model_dump_json() for experiment in drawn}) >= 24
    for experiment in drawn:
        weights = (np.ravel(layer.weights) for layer in experiment.network.layers)
        numbers = np.concatenate([np.ravel(experiment.data.inputs), *weights])
        assert (numbers * 2 % 1 == 0).all()
        assert np.abs(numbers).max() <= 6


def test_perceptron_variants_have_no_tie_and_the_same_length():
    for experiment in variants("perceptron-rule"):
        nets = nets_until_clean(experiment)
        assert len(nets) == 4
        assert 0 not in nets
        assert [row[-1] for row in experiment.data.inputs] == [-1, -1]


def test_a_length_that_is_asked_for_is_not_the_same_for_everyone():
    drawn = variants("perceptron-rule", questions=[Question(ask="convergence")])
    assert {len(nets_until_clean(experiment)) for experiment in drawn} == {4, 6}


@pytest.mark.parametrize("lesson", ["design-a-line", "four-classes"])
def test_a_design_stays_possible(lesson):
    for experiment in variants(lesson):
        (rows,) = one_design(experiment)
        nets = np.array(experiment.data.inputs) @ rows[:, :-1].T - rows[:, -1]
        assert ((nets >= 0) == (np.array(experiment.data.targets) > 0)).all()
