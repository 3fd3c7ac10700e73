"""Threshold units on short decimals decide as they do in exact fractions."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from experiments import layered
from neurostep_engine import Timeline

STEPS = 120
tenths = st.integers(-4, 4).map(lambda n: Fraction(n, 10))


def exact_outputs(inputs, targets, weights, rate, margin, at_zero, batch, learn_offsets):
    weights, pending, outputs = list(weights), [0] * len(weights), []
    for step in range(STEPS):
        sample = step % len(inputs)
        x = [*inputs[sample], -1]
        net = sum(w * value for w, value in zip(weights, x, strict=True))
        tie = {"high": 1, "low": -1, "zero": 0}[at_zero]
        outputs.append(tie if abs(net) <= margin else 1 if net > 0 else -1)
        pending = [p + (targets[sample] - outputs[-1]) * v for p, v in zip(pending, x, strict=True)]
        if (sample + 1) % batch == 0 or sample == len(inputs) - 1:
            pending[-1] *= learn_offsets
            weights = [w + rate * p for w, p in zip(weights, pending, strict=True)]
            pending = [0] * len(weights)
    return outputs, weights


@settings(max_examples=300)
@given(
    samples=st.lists(
        st.tuples(st.tuples(*[st.integers(-3, 3)] * 2), st.sampled_from([-1, 1])),
        min_size=2,
        max_size=6,
    ),
    units=st.tuples(*[st.sampled_from([Fraction(1, 1000), Fraction(1, 10), 1, 1000])] * 2),
    weights=st.tuples(tenths, tenths, tenths),
    rate=st.sampled_from([Fraction(1, 10), Fraction(1, 20), Fraction(3, 10)]),
    margin=st.sampled_from([0, Fraction(1, 5)]),
    at_zero=st.sampled_from(["high", "low", "zero"]),
    batch=st.sampled_from([1, 3]),
    learn_offsets=st.booleans(),
)
def test_perceptron(samples, units, weights, rate, margin, at_zero, batch, learn_offsets):
    inputs = [[value * unit for value, unit in zip(x, units, strict=True)] for x, _ in samples]
    targets = [target for _, target in samples]
    layer = {"size": 1, "transfer": "sign", "margin": float(margin), "at_zero": at_zero}
    layer |= {"weights": [[float(w) for w in weights[:2]]], "offsets": [float(weights[2])]}
    data = {"inputs": [list(map(float, x)) for x in inputs], "targets": [[d] for d in targets]}
    learning = {"rate": float(rate), "batch": batch, "learn_offsets": learn_offsets}
    timeline = Timeline(
        layered(layer, data=data, rule="perceptron", stop={"steps": STEPS}, **learning)
    )
    outputs, final = exact_outputs(
        inputs, targets, weights, rate, margin, at_zero, batch, learn_offsets
    )

    states = [timeline.seek(step + 1) for step in range(STEPS)]
    assert [state.record.layers[0].output[0] for state in states] == outputs
    learned = states[-1].layers[0]
    assert [*learned.weights[0], *learned.offsets] == [float(w) for w in final]


@pytest.mark.parametrize(("transfer", "offset", "output"), [("relu", 0.3, 0), ("ramp", -0.7, 1)])
def test_the_slope_is_zero_at_a_corner(transfer, offset, output):
    layer = {"size": 1, "transfer": transfer, "weights": [[0.1, 0.2]], "offsets": [offset]}
    record = Timeline(layered(layer, data={"inputs": [[1, 1]], "targets": [[0.5]]})).seek(1).record
    assert (record.layers[0].output, record.layers[0].slope) == ([output], [0])


@pytest.mark.parametrize(
    ("winner", "weights", "point"),
    [("dot", [[0.3, 0], [0.1, 0.2]], [1, 1]), ("distance", [[0.1, 0], [0.3, 0]], [0.2, 0])],
)
def test_a_tied_competition_goes_to_the_first_neuron(winner, weights, point):
    layer = {"size": 2, "transfer": "linear", "weights": weights}
    rule = {"rule": "winner_take_all", "winner": winner, "normalize": False}
    experiment = layered(layer, data={"inputs": [point]}, offset="none", **rule)
    assert Timeline(experiment).seek(1).record.winner == 0
