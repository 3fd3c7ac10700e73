import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import neurostep_engine
from experiments import VARIED
from neurostep_engine import start
from neurostep_engine.numerics import maths
from neurostep_engine.numerics.chance import Draws, Stream

RNG = np.random.default_rng(0)
SPREAD = RNG.choice([-1, 1], 4000) * 10 ** RNG.uniform(-12, 2.8, 4000)


@pytest.mark.parametrize(
    ("ours", "reference", "points", "ulps"),
    [
        (maths.exp, math.exp, SPREAD, 2),
        (maths.tanh, math.tanh, SPREAD, 4),
        (maths.log, math.log, abs(SPREAD), 4),
    ],
)
def test_accuracy(ours, reference, points, ulps):
    compiled = numba.njit(lambda x: ours(x))
    assert max(abs(compiled(x) - reference(x)) / math.ulp(reference(x)) for x in points) <= ulps


def test_tanh_is_odd():
    tanh = numba.njit(lambda x: maths.tanh(x))
    assert all(tanh(-x) == -tanh(x) for x in [0.0, 1e300, *SPREAD])


def test_sines():
    np.testing.assert_allclose(maths.sines(SPREAD), np.sin(SPREAD), rtol=0, atol=1e-15)


def test_draws_follow_the_published_splitmix64_sequence():
    # Seed 0 and stream 0 give the state 0; position 0 is that state before its first advance.
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert Draws(0, 0, 1).uniform(0, 1, 3).tolist() == [(z >> 11) / 2**53 for z in published]


def test_normal_draws_have_unit_spread():
    values = Draws(5, Stream.DATA).normal(20_000)
    assert (values.mean(), values.std()) == pytest.approx((0, 1), abs=0.02)


@pytest.mark.parametrize("name", ["online", "momentum in batches", "adam", "map"])
def test_the_many_points_pass_has_the_bits_of_the_single_one(name):
    trainer = start(VARIED[name])
    trainer.advance(100)
    for _ in range(40):
        outputs = trainer.predict(trainer.data.raw)
        trainer.advance(1)
        record = trainer.record()
        assert outputs[record.sample].tolist() == record.layers[-1].output


def test_the_disk_cache_notices_an_edit_to_a_helper(tmp_path):
    package = tmp_path / "neurostep_engine"
    shutil.copytree(
        Path(neurostep_engine.__file__).parent,
        package,
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    (package / "numerics/probe.py").write_text(
        "from .compiler import entry\nfrom .ties import tied\n"
        "@entry\ndef near(a, b):\n    return tied(a, b, 1.0)\n"
    )

    def near():
        script = "from neurostep_engine.numerics.probe import near; print(near(1.0, 1.001))"
        env = {**os.environ, "PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", script], env=env, text=True).strip()

    assert near() == "False"
    assert list(package.glob("numerics/__pycache__/probe.*.nbi"))
    ties = package / "numerics/ties.py"
    ties.write_text(ties.read_text().replace("TOLERANCE = 1e-12", "TOLERANCE = 0.1"))
    assert near() == "True"
