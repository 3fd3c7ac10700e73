"""What the lessons on transfer functions, competition and geometry say will happen."""

import math

import numpy as np
import pytest

from experiments import EXAMPLES
from lesson_files import experiment_of, records_of, settings_of, state_of
from neurostep_engine import Timeline
from neurostep_engine.layered.insides import last_hidden_outputs


def trained(lesson_id, prompt=None):
    timeline = Timeline(experiment_of(lesson_id, prompt))
    timeline.seek(timeline.end)
    return timeline.machine


def wrong_samples(lesson_id, prompt=None):
    network = trained(lesson_id, prompt)
    wrong = (network.predict(network.data.raw).round() != network.data.targets).any(axis=1)
    return network.data.raw[wrong].tolist()


def answers_to_test_points(lesson_id, prompt=None):
    points = settings_of(lesson_id, "design", prompt)["points"]
    return trained(lesson_id, prompt).predict(points).tolist()


def hidden_places(lesson_id, prompt=None):
    network = trained(lesson_id, prompt)
    return last_hidden_outputs(network, network.data.raw)


def curve_of(prompt):
    """Each net input's output and slope."""
    layers = (record.layers[0] for record in records_of("transfer-functions", prompt))
    return {layer.net[0]: (layer.output[0], layer.slope[0]) for layer in layers}


def angles(state):
    return [round(math.degrees(math.atan2(y, x)), 1) for x, y in state.layers[0].weights]


def test_the_sigmoid_is_steepest_at_zero_and_saturated_at_four():
    slopes = {net: slope for net, (_, slope) in curve_of(0).items()}
    assert max(slopes.values()) == slopes[0] == 0.25
    assert (round(slopes[4], 4), round(slopes[0] / slopes[4])) == (0.0177, 14)


def test_the_bipolar_sigmoid_is_tanh_of_half():
    assert round(curve_of(1)[2][0], 4) == round(math.tanh(1), 4) == 0.7616
    assert round(math.tanh(2), 4) == 0.9640


def test_the_ramp_is_straight_and_then_flat():
    assert (curve_of(2)[1], curve_of(2)[4]) == ((0.5, 0.5), (1, 0))


def test_temperature_sets_the_odds():
    mild, cold, hot = (trained("probabilistic-unit", n).predict([[1]]).item() for n in range(3))
    assert (round(mild, 3), round(hot, 3)) == (0.731, 0.525)
    assert cold > 0.9999
    ones = [sum(r.layers[0].output[0] for r in records_of("probabilistic-unit", n)) for n in (0, 1)]
    assert ones == [15, 20]
    silent = [r.step for r in records_of("probabilistic-unit", 0) if not r.layers[0].output[0]]
    assert silent == [1, 2, 7, 9, 15]


def test_two_arrows_share_out_the_five_directions():
    published = Timeline(EXAMPLES["winner-five-directions"]).seek(20)
    assert state_of("winner-take-all", 1).layers == published.layers
    assert angles(state_of("winner-take-all", 0, step=1)) == [18.4, 180]
    assert next(r.step for r in records_of("winner-take-all", 1) if r.winner == 1) == 7
    assert angles(published) == [48.4, -75]


def test_a_third_neuron_leaves_one_dead():
    winners = [record.winner for record in records_of("winner-take-all", 2)]
    assert 1 not in winners
    assert winners[-5:] == [2, 0, 2, 0, 2]


def cell_turns(network):
    """The sign of each grid cell's area: a fold shows as a change of sign."""
    grid = network.weights(0).reshape(10, 10, 2)
    down, across = grid[1:, :-1] - grid[:-1, :-1], grid[:-1, 1:] - grid[:-1, :-1]
    return set(np.sign(down[..., 0] * across[..., 1] - down[..., 1] * across[..., 0]).flat)


def test_the_map_spreads_over_the_square_without_a_fold():
    network = trained("self-organising-map", 0)
    assert len(cell_turns(network)) == 1
    assert (np.ptp(network.weights(0), axis=0) > 0.8 * np.ptp(network.data.raw, axis=0)).all()


def test_without_a_neighbourhood_the_map_stays_tangled():
    network = trained("self-organising-map", 1)
    assert cell_turns(network) == {-1, 1}
    assert len(set(network.respond(network.data.inputs)[1])) < 50


def test_a_chain_winds_through_the_square():
    network = trained("self-organising-map", 2)
    links = np.linalg.norm(np.diff(network.weights(0), axis=0), axis=1)
    width = np.ptp(network.data.raw)
    assert links.sum() > 4 * width
    assert links.max() < width / 5


def test_two_right_lines_disagree_on_the_test_points():
    assert [len(wrong_samples("design-a-line", n)) for n in (None, 0, 1)] == [1, 0, 0]
    assert answers_to_test_points("design-a-line", 0) == [[1], [-1], [-1], [1]]
    assert answers_to_test_points("design-a-line", 1) == [[1], [-1], [1], [-1]]


def test_four_classes_by_hand_and_by_learning():
    assert wrong_samples("four-classes")
    assert wrong_samples("four-classes", 0) == wrong_samples("four-classes", 1) == []
    assert answers_to_test_points("four-classes", 0) == [[0, 0], [0, 1], [1, 0], [1, 1]]
    learned, designed = state_of("four-classes", 1), state_of("four-classes", 0)
    assert learned.status == "converged"
    assert not set(angles(learned)) & set(angles(designed))


def test_an_and_of_lines_is_convex():
    assert wrong_samples("convex-regions") == []
    assert wrong_samples("convex-regions", 1) == [[0, -2]]
    assert trained("convex-regions", 1).predict([[0, -1000]]).item() == 1


def test_two_lines_of_three_are_not_convex():
    assert len(wrong_samples("convex-regions", 0)) == 5
    ends_and_middle = [[-2, 3], [2, 3], [0, 3]]
    assert trained("convex-regions", 0).predict(ends_and_middle).tolist() == [[1], [1], [0]]


def test_an_or_joins_two_triangles_and_an_and_leaves_nothing():
    assert wrong_samples("any-region") == []
    plane = np.mgrid[-5:5:0.1, -5:5:0.1].reshape(2, -1).T
    assert not trained("any-region", 0).predict(plane).any()
    assert hidden_places("any-region", 1).tolist() == [[1, 0]] * 3 + [[0, 1]] * 3 + [[0, 0]] * 9


def test_or_and_and_make_xor_separable():
    assert hidden_places("hidden-space", 0).tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]
    assert wrong_samples("hidden-space", 0) == []


def test_backpropagation_folds_the_other_diagonal():
    assert state_of("hidden-space", 1).status == "converged"
    corners = np.array([[0, 0], [0, 1], [1, 0], [0, 0]])
    assert hidden_places("hidden-space", 1) == pytest.approx(corners, abs=0.15)


def test_linear_hidden_neurons_keep_the_diagonals_crossed():
    first, second, third, fourth = hidden_places("hidden-space", 2)
    assert first + fourth == pytest.approx(second + third)
    assert state_of("hidden-space", 2).status == "finished"
    assert wrong_samples("hidden-space", 2)
