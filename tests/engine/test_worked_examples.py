import numpy as np
import pytest

from experiments import WORKED
from neurostep_engine import Timeline


def assert_trace_holds(example, record_at):
    for expected in example["trace"]:
        record = record_at(expected["step"])
        for layer, wanted in zip(record["layers"], expected["layers"], strict=True):
            for quantity, value in wanted.items():
                np.testing.assert_allclose(layer[quantity], value, rtol=0, atol=1e-9)


@pytest.mark.parametrize("example", WORKED, ids=lambda example: example["name"])
def test_through_the_library(example):
    timeline = Timeline(example["experiment"])
    assert_trace_holds(example, lambda step: timeline.seek(step).record.model_dump())


@pytest.mark.parametrize("example", WORKED, ids=lambda example: example["name"])
def test_through_rest(example, api):
    run = api.post("/runs", json={"experiment": example["experiment"], "trace": 100}).json()
    assert (run["status"], run["step"]) == ("finished", example["experiment"]["stop"]["steps"])
    assert_trace_holds(example, lambda step: run["trace"][step - 1])
