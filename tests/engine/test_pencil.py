"""With no slip and no rounding, the marker's pencil gives the kernel's numbers."""

import numpy as np
import pytest

from experiments import EXAMPLES, VARIED, layered, xor
from neurostep_engine import start
from neurostep_engine.marking.search import pencil_for
from neurostep_engine.marking.stretches import stretches
from neurostep_engine.studies.pacing import finish

CORNERS = {"size": 3, "transfer": "ramp", "scale": 2, "frozen": [{"neuron": 1, "source": 0}]}
CASES = {
    **EXAMPLES,
    **VARIED,
    "undone epochs": xor(rate=30, momentum=0.5, adaptive_rate={}),
    "everything else": layered(
        CORNERS,
        (2, "bipolar_ramp"),
        (1, "sigmoid"),
        offset="bias",
        loss="cross_entropy",
        batch=3,
        batch_combine="mean",
        momentum=0.5,
        momentum_form="damped",
        l2=0.01,
        weight_limit=0.8,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_pencil_equals_the_kernel(name):
    compared = set()

    def reader(pencil, layer, quantity, values):
        expected = getattr(stretch.at(pencil.step)[layer], quantity)
        if expected is not None:
            np.testing.assert_allclose(values[0].ravel(), np.ravel(expected), 1e-7, 1e-10)
            compared.add(quantity)
        return values

    for stretch in finish(stretches(start(CASES[name]), [50, 499, 530])):
        pencil = pencil_for(stretch, 3)
        for moment in stretch.moments:
            pencil.work(moment, reader)
    assert compared >= {"net", "output", "signal", "weight_change", "weights"}
