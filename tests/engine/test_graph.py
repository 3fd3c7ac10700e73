"""Graphs against the M-P formula in exact fractions, and against known theorems."""

import math
from fractions import Fraction
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurostep_engine import Refusal, Timeline, parse, start
from neurostep_engine.graph.attractors import AttractorSearch

TENTHS = st.integers(-4, 4).map(lambda n: n / 10)
BITS = st.integers(0, 1)
UPDATES = st.sampled_from(["synchronous", "in_turn", "shuffled"])


def graph(nodes, *links, **settings):
    links = [dict(zip(("source", "target", "weight", "delay"), k, strict=False)) for k in links]
    return {"model": "graph", "nodes": nodes, "links": links, **settings}


@st.composite
def graphs(draw):
    neuron = st.fixed_dictionaries({"threshold": TENTHS, "start": BITS})
    neurons = draw(st.lists(neuron, min_size=1, max_size=4))
    signals = draw(st.lists(st.lists(BITS, min_size=1, max_size=4), max_size=2))
    nodes = neurons + [{"signal": signal} for signal in signals]
    pairs = product(range(len(nodes)), range(len(neurons)))
    links = [(*pair, draw(TENTHS), draw(st.integers(1, 3))) for pair in pairs if draw(BITS)]
    transfer = draw(st.sampled_from(["step", "sign"]))
    update = draw(st.sampled_from(["synchronous", "in_turn"]))
    return graph(nodes, *links, transfer=transfer, update=update, stop={"steps": 40})


def on_paper(document, steps):
    nodes, low = document["nodes"], -1 if document["transfer"] == "sign" else 0
    neurons = sum("signal" not in node for node in nodes)
    rows = []

    def output(j, t):
        node = nodes[j]
        if "signal" in node:
            return node["signal"][min(t, len(node["signal"]) - 1)] or low
        if t == 0:
            return node["start"] or low
        if document["update"] == "in_turn" and (t - 1) % neurons != j:
            return rows[-1][j]
        into = (k for k in document["links"] if k["target"] == j)
        total = sum(
            Fraction(str(k["weight"])) * rows[max(t - k["delay"], 0)][k["source"]] for k in into
        )
        return 1 if total >= Fraction(str(node["threshold"])) else low

    for t in range(steps + 1):
        rows.append([output(j, t) for j in range(len(nodes))])
    return rows


def states(document):
    machine = start(document)
    found = [machine.state()]
    while machine.status == "ready":
        machine.advance(1)
        found.append(machine.state())
    return found


@given(graphs())
def test_outputs_and_repetitions_are_those_of_exact_arithmetic(document):
    run, rows = states(document), on_paper(document, 100)
    assert [state.outputs for state in run] == rows[:41]
    if found := run[-1].repetition:
        since, period = found.since, found.period
        assert rows[since:-period] == rows[since + period :]
        assert since == 0 or rows[since - 1] != rows[since - 1 + period]
        assert (period == 1) == all(row == rows[since] for row in rows[since:])


def test_terms_that_cancel_on_paper_reach_the_threshold():
    nodes = [{"signal": [1]}, {"signal": [1]}, {"threshold": 0.2}]
    (update,) = Timeline(graph(nodes, (0, 2, 0.3), (1, 2, -0.1))).seek(1).record.updates
    assert (update.net, update.output) == (0, 1)


@given(graphs(), UPDATES, st.sampled_from([0, 0.3]), st.integers(0, 40))
def test_a_run_carries_on_from_a_snapshot_with_the_same_bits(document, update, temperature, step):
    document = {**document, "update": update, "temperature": temperature}
    first, second = start(document), start(document)
    first.advance(step)
    second.advance(40)
    end = second.state()
    second.restore(first.snapshot())
    assert second.state() == first.state()
    second.advance(40)
    assert second.state() == end


@given(graphs())
def test_flow_is_feedback_when_a_power_of_the_links_never_vanishes(document):
    size = len(document["nodes"])
    linked = np.zeros((size, size))
    for link in document["links"]:
        linked[link["source"], link["target"]] = link["weight"] != 0
    state = start(document).state()
    assert (state.flow == "feedback") == np.linalg.matrix_power(linked, size).any()
    assert all(linked[pair] for pair in pairwise(state.loop))


@pytest.mark.parametrize("seed", range(5))
def test_each_topology_has_the_links_that_define_it(seed):
    def pairs(kind, **size):
        document = parse({"model": "graph", "seed": seed, "topology": {"kind": kind, **size}})
        assert parse(document.model_dump()) == document
        start(document)
        return {(link.source, link.target) for link in document.links}

    plain = {*product(range(3), range(3, 7)), *product(range(3, 7), (7, 8))}
    assert pairs("layered") == plain
    assert pairs("output_feedback") ^ plain == {(7, 0), (8, 2)}
    assert pairs("lateral") ^ plain == {(3, 4), (4, 3), (4, 5), (5, 4), (5, 6), (6, 5)}
    assert len(pairs("full", size=25)) == 25 * 24
    near = {
        (a, b) for a, b in product(range(9), repeat=2) if math.dist(divmod(a, 3), divmod(b, 3)) == 1
    }
    assert pairs("local", size=9) == near
    sparse = pairs("sparse", size=9)
    assert len(sparse) == 9
    assert all((a - b) % 9 not in (8, 0, 1) for a, b in sparse)


PICTURES = st.lists(st.text("#.", min_size=4, max_size=4), min_size=3, max_size=3)


@given(st.lists(PICTURES, min_size=1, max_size=3), PICTURES, st.integers(0, 9))
def test_a_memorys_energy_is_hopfields_and_falls_to_a_fixed_point(patterns, cue, seed):
    memory, stop = {"patterns": patterns, "cue": cue}, {"steps": 500, "fixed_point": True}
    run = states(
        {"model": "graph", "memory": memory, "update": "shuffled", "seed": seed, "stop": stop}
    )
    stored = [[1 if mark == "#" else -1 for mark in "".join(pattern)] for pattern in patterns]
    for state in run if run[0].energy is not None else ():
        o = state.outputs
        pairs = combinations(range(12), 2)
        assert state.energy == -sum(x[i] * x[j] * o[i] * o[j] for i, j in pairs for x in stored)
    for earlier, later in pairwise(run):
        assert later.record.updates[0].net == np.dot(later.record.weights, earlier.outputs)
    assert all(later.energy <= earlier.energy for earlier, later in pairwise(run))
    assert run[-1].status == "converged"


def test_a_shuffled_round_updates_every_neuron_once():
    run = states(graph([{}] * 10, update="shuffled"))
    first, second = ([s.record.updates[0].node for s in run[at : at + 10]] for at in (1, 11))
    assert sorted(first) == sorted(second) == list(range(10))
    assert first != second


def test_a_stochastic_neuron_fires_as_often_as_the_sigmoid_says():
    run = states(graph([{"threshold": -1}] * 20, temperature=2, stop={"steps": 200}))[1:]
    expected = 1 / (1 + math.exp(-0.5))
    assert run[0].record.updates[0].probability == pytest.approx(expected, rel=1e-15)
    assert np.mean([state.outputs for state in run]) == pytest.approx(expected, abs=0.02)
    assert run[-1].repetition is None


def test_the_cycles_of_a_ring_are_the_necklaces_of_its_length():
    search = AttractorSearch(start(graph([{}] * 6, *[(i, (i + 1) % 6) for i in range(6)])))
    list(search.slices())
    found = search.result()
    assert (found.starts, found.count) == (64, 14)
    assert sorted(a.period for a in found.attractors) == [1, 1, 2, 3, 3] + [6] * 9
    assert all(a.starts == a.period for a in found.attractors)


def memory(patterns, cue, **settings):
    return {"model": "graph", "memory": {"patterns": patterns, "cue": cue}, **settings}


@pytest.mark.parametrize(
    ("document", "code", "field"),
    [
        (graph([]), "nodes_or_memory", "nodes"),
        (memory([["#"]], ["#"], nodes=[{}]), "nodes_or_memory", "nodes"),
        (graph([{}], (0, 1)), "no_such_node", "links[0]"),
        (graph([{"signal": [1]}], (0, 0)), "link_into_input", "links[0].target"),
        (graph([{}], (0, 0), (0, 0)), "repeated_link", "links[1]"),
        (graph([{}], (0, 0, 1, 0)), "invalid.greater_than_equal", "links[0].delay"),
        (graph([{}], stop={"steps": 10**9}), "invalid.less_than_equal", "stop.steps"),
        (memory([["##"]], ["#"]), "picture_size", "memory.cue"),
        (memory([[""]], [""]), "picture_size", "memory.patterns[0]"),
        (memory([["#x"]], ["#."]), "picture_marks", "memory.patterns[0]"),
        (memory([["#"]], ["#"], transfer="step"), "memory_needs_sign", "transfer"),
    ],
)
def test_refusals_name_the_field(document, code, field):
    with pytest.raises(Refusal) as refused:
        start(document)
    assert (refused.value.code, refused.value.field) == (code, field)
