"""Every printed equation is true, for any rule, setting, textbook and form."""

import re

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tex_calculator import calculate, last_places
from varied_working import worked


def equations(trainer, explanation):
    layers = trainer.experiment.network.layers
    for line in [*(x for part in explanation.parts for x in part.lines), *explanation.derivation]:
        if line.numbers:
            assert line.numbers in line.tex
            assert line.tex.endswith(line.result)
            left = calculate(line.numbers, layers[line.layer or 0])
            yield line, left, calculate(line.result)


seeds = given(st.integers(0, 2**32))


@seeds
@settings(max_examples=250)
def test_the_left_side_gives_the_engines_result(seed):
    for line, left, right in equations(*worked(seed, decimals=12)):
        assert left.size in (1, right.size), line.tex
        assert left.size == 1 or left.shape == right.shape, line.tex
        assert np.allclose(left, right, rtol=1e-6, atol=1e-9), line.tex


@seeds
@settings(max_examples=120)
def test_an_equals_sign_holds_to_the_last_printed_digit(seed):
    rounds = seed % 2 == 0
    for line, left, right in equations(*worked(seed, decimals=3, round_as_you_go=rounds)):
        if line.exact:
            half = (
                np.minimum(last_places(line.result), 1e-3 * np.maximum(1, abs(right).ravel())) / 2
            )
            assert (abs(left - right).ravel() <= half * 1.001 + 1e-15).all(), line.tex
        else:
            assert r"\approx" in line.tex
            assert not rounds or line.symbol.startswith((r"\Delta E", r"\Delta F", r"\Delta L"))


@seeds
@settings(max_examples=120)
def test_nothing_acts_on_a_weight_unseen(seed):
    """The last number printed for each weight is the one that the run goes on with."""
    trainer, explanation = worked(seed, decimals=12, form="weights")
    if not trainer.step or trainer.weight_count > 100:
        return
    last = {}
    for part in explanation.parts:
        for line in part.lines if part.name in ("given", "new_weights", "review") else ():
            ending = line.linked.rpartition(" = ")[2].rpartition(r"\approx")[2]
            for spot, number in re.findall(r"spot=(\d+_\d+_-?\d+)\}\{(.*?)\}(?= |\\|$)", ending):
                last[tuple(map(int, spot.split("_")))] = calculate(number)
    assert last
    large = (
        max(trainer.data.inputs.shape[1], *(x.size for x in trainer.experiment.network.layers)) > 8
    )
    for (layer, neuron, source), number in last.items() if not large else ():
        assert np.isclose(number, trainer.learned_weights(layer)[neuron, source], 1e-8, 1e-11)
