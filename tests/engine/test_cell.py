"""The cell against the closed-form response of a leaky integrator."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurostep_engine import Refusal, Timeline, start


def cell(*synapses, **settings):
    return {"model": "cell", "synapses": list(synapses), **settings}


def end_of(document):
    return Timeline(document).seek(10**6)


def tenths(low, high):
    return st.integers(low, high).map(lambda n: n / 10)


SYNAPSES = st.lists(
    st.fixed_dictionaries(
        {
            "kind": st.sampled_from(["excitatory", "inhibitory"]),
            "strength": tenths(0, 200),
            "delay": tenths(2, 10),
            "spikes": st.lists(tenths(0, 200), max_size=4),
        }
    ),
    max_size=4,
)


@given(SYNAPSES, tenths(5, 200), tenths(-100, 100))
def test_the_potential_is_the_closed_form_until_it_reaches_the_threshold(synapses, tau, drive):
    machine = start(cell(*synapses, membrane={"time_constant": tau}, drive=drive, duration=20))
    jumps = [
        (sent + s["delay"], s["strength"] * (1 if s["kind"] == "excitatory" else -1))
        for s in synapses
        for sent in s["spikes"]
    ]
    while machine.status == "ready":
        machine.advance(1)
        state = machine.state()
        t = state.time
        expected = -70 + drive * (1 - math.exp(-t / tau))
        expected += sum(w * math.exp((at - t) / tau) for at, w in jumps if at <= t + 1e-9)
        assert state.potential == pytest.approx(expected, abs=1e-9)
        assert state.record.fired == (expected >= -55 - 1e-11)
        if state.record.fired:
            break


def test_a_spike_has_the_courses_height_width_and_refractory_period():
    timeline = Timeline(cell({"strength": 15, "spikes": [1]}))
    states = [timeline.seek(step) for step in range(401)]
    assert max(state.potential for state in states) == -70 + 100
    for condition, first, last in [("spiking", 1.5, 2.5), ("refractory", 2.6, 5.5)]:
        times = [state.time for state in states if state.condition == condition]
        assert (times[0], times[-1]) == (first, last)
    assert [states[i].condition for i in (0, 60, 400)] == [
        "polarised",
        "hyperpolarised",
        "polarised",
    ]


@pytest.mark.parametrize(("sent", "fired"), [(5, [1.5]), (5.1, [1.5, 5.6])])
def test_nothing_fires_a_refractory_cell(sent, fired):
    assert end_of(cell({"strength": 100, "spikes": [1, sent]})).spikes == fired


def test_a_sum_that_is_the_threshold_on_paper_fires():
    strengths = [0.1, 0.1, 0.1]
    synapses = [{"strength": strength, "spikes": [1]} for strength in strengths]
    for rest in (-70.1, -70.2, -70.3, -70.4, -70.7):
        membrane = {"rest": rest, "threshold": round(rest + 0.3, 1)}
        assert end_of(cell(*synapses, membrane=membrane)).spikes == [1.5]


def test_a_steady_drive_fires_at_the_closed_form_interval():
    spikes = end_of(cell(drive=20)).spikes
    assert spikes[0] == math.ceil(10 * 5 * math.log(20 / 5)) / 10
    assert spikes[1] - spikes[0] == pytest.approx(1 + math.ceil(10 * 5 * math.log(25 / 5)) / 10)


def test_a_drive_that_only_approaches_the_threshold_never_fires():
    assert end_of(cell(drive=15, duration=200, membrane={"time_constant": 1})).spikes == []


@given(SYNAPSES, st.lists(st.integers(0, 400), max_size=5))
def test_any_route_to_a_step_gives_the_same_bits(synapses, steps):
    document = cell(*synapses, drive=16)
    wandering = Timeline(document)
    for step in steps:
        copy = start(document)
        assert wandering.seek(step) == Timeline(document).seek(step)
        copy.restore(wandering.machine.snapshot())
        assert copy.state() == wandering.state()


@pytest.mark.parametrize(
    ("document", "code", "field"),
    [
        (cell({"spikes": [1, 2.25]}), "between_steps", "synapses[0].spikes[1]"),
        (cell(membrane={"threshold": -80}), "threshold_place", "membrane.threshold"),
        (cell(membrane={"spike_height": 10}), "threshold_place", "membrane.threshold"),
        (cell(duration=1e6), "invalid.less_than_equal", "duration"),
        (cell(*[{}] * 7), "invalid.too_long", "synapses"),
    ],
)
def test_refusals_name_the_field(document, code, field):
    with pytest.raises(Refusal) as refused:
        start(document)
    assert (refused.value.code, refused.value.field) == (code, field)
