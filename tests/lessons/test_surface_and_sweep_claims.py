"""What the lessons on the plane, the error surface and the improvements say is so."""

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit

from lesson_files import experiment_of, records_of, settings_of, state_of
from neurostep_engine import Timeline
from neurostep_engine.models import parse
from neurostep_engine.studies.pacing import finish
from neurostep_engine.studies.race import RaceOptions, race
from neurostep_engine.studies.sweep import Sweep, SweepOptions, SweepRun


def racers(lesson, prompt=None):
    options = RaceOptions(**settings_of(lesson, "compare", prompt))
    return finish(race(parse(experiment_of(lesson, prompt)), options)).racers


def outcomes(lesson, prompt=None):
    return [(racer.status, racer.epochs) for racer in racers(lesson, prompt)]


def test_the_majority_vote_ends_with_equal_weights():
    state = state_of("plane-in-three-inputs", 0)
    assert (state.status, state.record.epoch) == ("converged", 7)
    assert state.layers[0].weights[0] + state.layers[0].offsets == pytest.approx(
        [0.2, 0.2, 0.2, 0.4]
    )


def test_no_plane_separates_parity():
    data = experiment_of("plane-in-three-inputs", 1)["data"]
    sides = 2 * np.array(data["targets"]) - 1
    margins = sides * np.column_stack([data["inputs"], -np.ones(8)])
    assert not linprog(np.zeros(4), -margins, -np.ones(8), bounds=(None, None)).success
    assert state_of("plane-in-three-inputs", 1).status == "finished"


def surface_error(point):
    data = experiment_of("error-surface")["data"]
    w, threshold = np.asarray(point)[..., None]
    outputs = expit(w * np.ravel(data["inputs"]) - threshold)
    return 0.5 * ((np.ravel(data["targets"]) - outputs) ** 2).sum(axis=-1)


def gradient(function, point, h=1e-4):
    return np.array([function(point + d) - function(point - d) for d in h * np.eye(2)]) / (2 * h)


def point_of(state):
    return np.array([state.layers[0].weights[0][0], state.layers[0].offsets[0]])


def test_the_plateau_is_high_and_flat_and_ends_in_the_deepest_valley():
    start, later, bottom = (state_of("error-surface", 0, 4 * epoch) for epoch in (0, 200, 350))
    assert [start.error, later.error, bottom.error] == pytest.approx(
        [0.846, 0.833, 0.240], abs=6e-4
    )
    assert np.linalg.norm(gradient(surface_error, point_of(start))) < 0.005
    everywhere = surface_error(np.meshgrid(*[np.linspace(-30, 30, 601)] * 2))
    assert state_of("error-surface").error <= everywhere.min()


def test_the_local_minimum_has_no_slope_and_curves_up_every_way():
    assert state_of("error-surface", 1, 0).error < state_of("error-surface", step=0).error
    end = state_of("error-surface", 1)
    point = point_of(end)
    assert point == pytest.approx([3.58, -2.19], abs=0.005)
    assert end.error == pytest.approx(0.325, abs=5e-4)
    assert np.linalg.norm(gradient(surface_error, point)) < 1e-5
    hessian = gradient(lambda at: gradient(surface_error, at), point)
    assert np.linalg.eigvalsh(hessian).min() > 1e-3


def test_some_random_starts_are_caught_in_the_local_minimum():
    options = SweepOptions(**settings_of("error-surface", "sweep", 2))
    events = Sweep(parse(experiment_of("error-surface", 2)), options).events()
    runs = [event for event in events if isinstance(event, SweepRun)]
    caught = [run.error for run in runs if run.status != "converged"]
    assert len(runs) == 200
    assert 10 < len(caught) < 100
    assert caught == pytest.approx([0.325] * len(caught), abs=0.002)


@pytest.mark.parametrize(
    ("lesson", "prompt", "expected"),
    [
        ("momentum", None, [("converged", 2074), ("converged", 1041), ("converged", 218)]),
        ("adaptive-rate", None, [("converged", 2074), ("converged", 163)]),
        ("adaptive-rate", 1, [("finished", 5000), ("converged", 189)]),
        ("steepness", None, [("finished", 5000), ("converged", 466)]),
    ],
)
def test_each_race_ends_as_its_text_says(lesson, prompt, expected):
    assert outcomes(lesson, prompt) == expected


def test_momentum_acts_like_a_larger_rate_on_a_gentle_slope():
    plain, with_momentum, faster = (racer.epochs for racer in racers("momentum", 1))
    assert (plain, with_momentum) == (2074, 425)
    assert faster == pytest.approx(with_momentum, rel=0.05)


def test_momentum_first_shows_in_the_second_update():
    def change(alpha, step):
        experiment = experiment_of("momentum")
        experiment["learning"]["momentum"] = alpha
        return np.array(Timeline(experiment).seek(step).record.layers[1].weight_change)

    assert change(0.9, 4) == pytest.approx(change(0, 4))
    assert change(0.9, 8) == pytest.approx(change(0, 8) + 0.9 * change(0, 4))


def test_the_first_rise_is_undone_in_epoch_78():
    first = next(r for r in records_of("adaptive-rate") if r.review and r.review.undone)
    assert (first.step, first.epoch) == (312, 78)
    assert [first.review.error_before, first.review.error_after] == pytest.approx(
        [0.313, 0.987], abs=5e-4
    )
    assert [first.rate, first.review.next_rate] == pytest.approx([21.4, 15.0], abs=0.05)
    before, after = (state_of("adaptive-rate", step=step).layers for step in (308, 312))
    assert before == after


def test_the_adaptive_error_never_rises():
    errors = [state_of("adaptive-rate", step=4 * epoch).error for epoch in range(164)]
    assert (np.diff(errors) <= 0).all()


def test_too_high_a_rate_is_undone_from_the_first_epoch():
    assert all(state_of("adaptive-rate", 1, step).record.review.undone for step in (4, 8, 12))


def test_steepness_multiplies_the_slope_and_then_lets_go():
    records = records_of("steepness")
    assert [r.layers[0].net[0] for r in records[:4]] == pytest.approx([-8, -12, -12, -16], abs=1e-3)
    assert records[1].layers[0].slope[0] == pytest.approx(6e-6, rel=0.03)
    assert (records[5].input, records[5].steepness) == ([0, 1], 3)
    assert records[5].layers[0].slope[0] == pytest.approx(0.006, rel=0.03)
    assert records[-1].steepness == 1


def test_momentum_does_not_rescue_the_saturated_neuron():
    plain, with_momentum, _ = racers("steepness", 1)
    assert [plain.error, with_momentum.error] == pytest.approx([1.5, 1.5], abs=0.001)
