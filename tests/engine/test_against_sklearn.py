"""Many steps beside scikit-learn's MLP, from the same starting weights."""

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier, MLPRegressor

from experiments import layered
from neurostep_engine import Timeline

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
RNG = np.random.default_rng(1)
INPUTS, EPOCHS = RNG.normal(size=(42, 3)), 15
TRANSFERS = {"logistic": "sigmoid", "tanh": "tanh", "relu": "relu"}


def compare(kind, fitted_to, targets, output, activation, theirs, ours):
    settings = {"solver": "sgd", "alpha": 0, "momentum": 0, "batch_size": 1, **theirs}

    def fitted(rate, epochs):
        options = {"nesterovs_momentum": False, "shuffle": False, "random_state": 0, **settings}
        options |= {"learning_rate_init": rate, "max_iter": epochs, "n_iter_no_change": epochs}
        return kind(hidden_layer_sizes=(9, 4), activation=activation, **options).fit(
            INPUTS, fitted_to
        )

    start, end = fitted(1e-300, 1), fitted(0.02, EPOCHS)
    transfers = [TRANSFERS[activation]] * 2 + [output]
    layers = [
        {"size": len(b), "transfer": transfer, "weights": w.T.tolist(), "offsets": b.tolist()}
        for w, b, transfer in zip(start.coefs_, start.intercepts_, transfers, strict=True)
    ]
    data = {"inputs": INPUTS.tolist(), "targets": targets.tolist()}
    batches = {"batch": settings["batch_size"], "batch_combine": "mean"}
    experiment = layered(*layers, data=data, offset="bias", rate=0.02, **batches, **ours)
    state = Timeline(experiment).seek(EPOCHS * len(INPUTS))
    assert not np.allclose(start.coefs_[0], end.coefs_[0])
    for layer, weights, biases in zip(state.layers, end.coefs_, end.intercepts_, strict=True):
        np.testing.assert_allclose(layer.weights, weights.T, atol=1e-9)
        np.testing.assert_allclose(layer.offsets, biases, atol=1e-9)


@pytest.mark.parametrize("activation", TRANSFERS)
@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({}, {}),
        ({"batch_size": 10}, {}),
        ({"batch_size": 10, "momentum": 0.8}, {"momentum": 0.8}),
        ({"batch_size": 7, "alpha": 0.7}, {"l2": 0.1}),
    ],
    ids=["online", "short last batch", "momentum", "l2"],
)
def test_regression(activation, theirs, ours):
    targets = np.column_stack([np.sin(INPUTS[:, 0]), INPUTS[:, 1] * INPUTS[:, 2]])
    compare(MLPRegressor, targets, targets, "linear", activation, theirs, ours)


def test_softmax_with_adam():
    labels = INPUTS.argmax(axis=1)
    # scikit-learn adds ε at another point, so make it too small to matter.
    theirs = {"solver": "adam", "batch_size": 6, "epsilon": 1e-25}
    ours = {"adam": {"epsilon": 1e-25}}
    compare(MLPClassifier, labels, np.eye(3)[labels], "softmax", "tanh", theirs, ours)
