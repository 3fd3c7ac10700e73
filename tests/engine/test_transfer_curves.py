import numpy as np
import pytest

from neurostep_engine.layered.transfer_curves import CurveSettings, transfer_curve

CLOSED_FORMS = {
    "step": lambda u: np.where(u >= 0, 1, 0),
    "sign": lambda u: np.where(u >= 0, 1, -1),
    "sigmoid": lambda u: 1 / (1 + np.exp(-u)),
    "bipolar_sigmoid": lambda u: (1 - np.exp(-u)) / (1 + np.exp(-u)),
    "ramp": lambda u: np.clip(u, 0, 1),
    "bipolar_ramp": lambda u: np.clip(u, -1, 1),
    "stochastic": lambda u: 1 / (1 + np.exp(-u)),
    "tanh": np.tanh,
    "linear": lambda u: u,
    "relu": lambda u: np.maximum(u, 0),
    "leaky_relu": lambda u: np.maximum(u, 0.01 * u),
    "softmax": lambda u: np.exp(u) / (np.exp(u) + np.exp(0)),
}


@pytest.mark.parametrize("scale", [1, 0.5, 3])
@pytest.mark.parametrize("name", CLOSED_FORMS)
def test_curves_match_closed_forms_and_finite_differences(name, scale):
    curve, f = transfer_curve(name, CurveSettings(scale=scale)), CLOSED_FORMS[name]
    nets = np.array(curve.nets)
    assert curve.outputs == pytest.approx(f(nets / scale), abs=1e-14)
    if name in ("step", "sign", "stochastic"):
        assert curve.slopes is None
        return
    smooth = ~np.isin(abs(nets), (0, scale))
    differences = (f((nets + 1e-6) / scale) - f((nets - 1e-6) / scale)) / 2e-6
    assert np.array(curve.slopes)[smooth] == pytest.approx(differences[smooth], abs=1e-8)


def test_a_band_round_zero_includes_its_edges():
    curve = transfer_curve("sign", CurveSettings(margin=0.5, at_zero="zero"))
    undecided = [net for net, output in zip(curve.nets, curve.outputs, strict=True) if output == 0]
    assert (undecided[0], undecided[-1]) == (-0.5, 0.5)


@pytest.mark.parametrize("temperature", [0.5, 4])
def test_a_stochastic_unit_fires_as_often_as_its_curve_says(temperature):
    firing = transfer_curve("stochastic", CurveSettings(scale=temperature, draws=1000)).firing
    chance = CLOSED_FORMS["stochastic"](np.array(firing.nets) / temperature)
    assert (abs(firing.shares - chance) <= 4 * np.sqrt(chance * (1 - chance) / 1000) + 1e-3).all()


def test_draws_follow_the_seed():
    first, again, other = (
        transfer_curve("stochastic", CurveSettings(seed=seed)).firing for seed in (1, 1, 2)
    )
    assert first == again != other
