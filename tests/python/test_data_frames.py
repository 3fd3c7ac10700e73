"""pandas in, and pandas out."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

import neurostep
from neurostep import NeurostepError

IRIS = load_iris(as_frame=True)
FLOWERS = IRIS.data.assign(species=IRIS.target_names[IRIS.target])


@pytest.fixture(scope="module")
def run():
    return neurostep.train(FLOWERS, "species")


def test_columns_are_found_by_name(run):
    expected = run.predict(IRIS.data.to_numpy())
    shuffled = FLOWERS[FLOWERS.columns[::-1]]
    assert run.experiment.data.input_names == IRIS.feature_names
    assert np.mean(run.classify(shuffled) == FLOWERS.species) > 0.95
    assert np.array_equal(run.predict(shuffled), expected)
    for one_row in (shuffled.iloc[60], shuffled.iloc[60].to_dict()):
        assert np.array_equal(run.predict(one_row), expected[[60]])
    assert np.array_equal(run.predict(IRIS.data.set_axis(list("abcd"), axis=1)), expected)


@pytest.mark.parametrize("rule", [None, "delta"])
@pytest.mark.parametrize("labels", [FLOWERS.species, IRIS.target + 5])
def test_dummies_name_their_classes(labels, rule):
    run = neurostep.train(IRIS.data, pd.get_dummies(labels), rule=rule, order="shuffled")
    assert run.classify(IRIS.data.iloc[[0, 140]]) == [labels[0], labels[140]]


def test_a_series_is_one_column():
    hours = pd.Series([1.0, 2, 3, 4], index=list("abcd"), name="hours")
    run = neurostep.train(hours, (3 * hours).rename("mark"), rule="lms", rate=0.05)
    assert (run.experiment.data.input_names, run.experiment.data.target_names) == (
        ["hours"],
        ["mark"],
    )
    assert run.predict(hours).ravel() == pytest.approx([3, 6, 9, 12])
    assert run.predict(5).item() == pytest.approx(15)


def test_the_column_at_fault_is_named(run):
    with pytest.raises(NeurostepError, match="“species” has text"):
        neurostep.train(FLOWERS, FLOWERS.species)
    gappy = IRIS.data.convert_dtypes()
    gappy.iloc[7, 2] = pd.NA
    with pytest.raises(NeurostepError, match=r"inputs\[7\]\[2\]: This is nan"):
        run.predict(gappy)
    with pytest.raises(NeurostepError, match="targets: One column named “kind”"):
        neurostep.train(FLOWERS, "kind")
    with pytest.raises(NeurostepError, match="named “petal width"):
        run.predict(IRIS.data.iloc[:, :3])
    with pytest.raises(NeurostepError, match="is 3, and the network takes 4"):
        run.predict([1, 2, 3])


def test_the_table_of_steps_becomes_a_frame():
    unit = {"size": 1, "transfer": "step", "weights": [[0.3, -0.1]], "offsets": [0.2]}
    run = neurostep.train([[1, 0], [1, 1]], [0, 1], rule="perceptron", layers=[unit])
    steps = pd.DataFrame(run.table(0, 2).to_dict()).set_index("step")
    assert steps.w_1.to_dict() == {0: 0.3, 1: 0.2, 2: 0.3}
