"""What a worked step says, against the course's and the textbooks' own figures."""

import re

import pytest

from experiments import EXAMPLES, layered, xor
from neurostep.explanations.digits import as_text, rounded
from neurostep.explanations.explain import explain
from neurostep.explanations.shapes import WorkingOptions
from neurostep_engine import start
from tex_calculator import calculate


def worked(experiment, step=1, **options):
    trainer = start(experiment)
    trainer.advance(step)
    return explain(trainer, WorkingOptions(**options))


def lines(explanation):
    return {line.symbol: line for part in explanation.parts for line in part.lines}


def one_weight(**learning):
    """w = 1 learns from x = 1 and d = 3."""
    layer = {"size": 1, "transfer": "linear", "weights": [[1]]}
    data = {"inputs": [[1]], "targets": [[3]]}
    return layered(layer, data=data, offset="none", rule="delta", **learning)


def test_backpropagation_gives_the_homeworks_six_parts_in_hans_layout():
    step = worked(EXAMPLES["course-backprop-homework"], form="matrix")
    names = ["given", "forward", "slopes", "signals", "changes", "new_weights"]
    assert [part.name for part in step.parts] == names
    assert calculate(lines(step)["V"].result).tolist() == [[3, 1], [1, 2], [-2, 0]]
    assert calculate(lines(step)["X"].result).tolist() == [[-1], [1], [3]]
    assert r"2.58{\times}10^{-6}" in lines(step)[r"\boldsymbol{\delta}^{y}"].result
    assert "1.000003" in lines(step)["V(1)"].result
    assert step.flow.layers[0].signal.rows[0][0].text == "2.58e−6"


def test_hagan_has_rows_and_sensitivities():
    step = lines(worked({**EXAMPLES["backprop-1-2-1"], "textbook": "hagan"}, decimals=3))
    assert step["s^{2}"].result == "-2.522"
    assert step["s^{1}_{2}"].result == "0.100"
    assert step["w^{2}_{1}(1)"].result == "0.171"
    assert step["w^{1}_{2,1}(1)"].result == "-0.420"


def test_a_right_answer_changes_nothing():
    step = worked(EXAMPLES["perceptron-three-samples"], 2)
    assert step.summary == "The output was right, so nothing changes."


@pytest.mark.parametrize(
    ("form", "numbers", "result"),
    [
        ("plain", "0.5(1)(1) + 0.8(1)", "1.3"),
        ("damped", "(1 - 0.8)(0.5)(1.8)(1) + 0.8(0.2)", "0.34"),
    ],
)
def test_momentum_is_its_own_term(form, numbers, result):
    change = lines(worked(one_weight(momentum=0.8, momentum_form=form), 2))[r"\Delta w_{1}"]
    assert (change.numbers, change.result) == (numbers, result)


def test_the_adaptive_rate_shows_the_try_and_then_its_undo():
    step = worked(one_weight(rate=3, adaptive_rate={}))
    tried, review = step.parts[-2].lines, step.parts[-1].lines
    assert tried[0].result == "7"
    assert [line.result for line in review] == ["6", "2.1", "1"]
    assert "undone" in step.summary


def test_the_steepness_factor_is_announced_and_then_divides():
    experiment = one_weight(rate=1e-6, steepness={"factor": 4})
    assert lines(worked(experiment))[r"\lambda'"].result == "4"
    assert lines(worked(experiment, 2))["o"].formula == r"\frac{\mathrm{net}}{\lambda}"


def test_rounding_as_one_goes_carries_the_printed_numbers():
    experiment = EXAMPLES["course-delta-homework"]
    exact, rounding = (
        lines(worked(experiment, decimals=2, round_as_you_go=on)) for on in (False, True)
    )
    # (-1 - 0.46)(0.39) = -0.5694, and 0.25(-0.57)(2) = -0.285.
    assert rounding[r"\Delta w_{1}"].numbers == "0.25(-0.57)(2)"
    assert (exact["w_{1}(1)"].result, rounding[r"\Delta w_{1}"].result) == ("0.71", "-0.29")
    assert (exact["w_{3}(1)"].result, rounding["w_{3}(1)"].result) == ("1.14", "1.14")


def test_a_large_layer_shows_the_selected_neuron():
    experiment = layered((40, "tanh"), (1, "sigmoid"))
    step = worked(experiment, 2, form="matrix", layer=0, neuron=16)
    assert step.form == "weights"
    assert [symbol for symbol in lines(step) if symbol.startswith("y")] == ["y_{17}"]
    assert "36 more" in lines(step)[r"\mathrm{net}^{o}"].numbers


def test_the_derivation_ends_at_the_change_that_was_made():
    step = worked(xor(), 4, decimals=8, layer=0, neuron=1, source=0)
    assert step.derivation[-1].result == lines(step)[r"\Delta v_{12}"].result


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (1.005, 2, "1.01"),
        (-0.5, 4, "−0.5"),
        (0.30000000000000004, 4, "0.3"),
        (2.5798e-6, 4, "2.58e−6"),
        (0.004, 1, "0.00400"),
        (0.999996, 4, "0.999996"),
        (-0.0, 4, "0"),
        (1.23456e40, 2, "1.23e40"),
    ],
)
def test_numbers_round_as_a_pencil_does_but_never_to_zero(value, decimals, text):
    assert as_text(rounded(value, decimals)) == text


@pytest.mark.parametrize("rounds", [False, True])
@pytest.mark.parametrize("form", ["weights", "matrix"])
def test_the_last_step_before_an_overflow_is_still_worked(form, rounds):
    experiment = layered((2, "relu"), (2, "linear"), (1, "linear"), rate=50, seed=2)
    for document in (experiment, one_weight(rate=1e6), xor(rate=1e12, loss="cross_entropy")):
        step = worked(document, 500, form=form, round_as_you_go=rounds)
        assert step.parts[-1].name == "new_weights"
        assert not re.search("NaN|Infinity|nan|inf", step.model_dump_json())


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
@pytest.mark.parametrize("step", [0, 1])
def test_chinese_sentences_have_no_space_between_them(language, step):
    trainer = start(xor())
    trainer.advance(step)
    text = explain(trainer, WorkingOptions(form="matrix"), language).model_dump_json()
    assert re.search(r"。\w", text)
    assert "。 " not in text
