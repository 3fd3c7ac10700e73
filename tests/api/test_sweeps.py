import json
from pathlib import Path
from statistics import median
from time import sleep

import pytest

from experiments import EXAMPLES, XOR, layered, xor

GOAL = {"epochs": 2000, "error": 0.01}
AND = {**XOR, "targets": [[0], [0], [0], [1]]}


def sweep(api, experiment, **options):
    reply = api.post("/sweeps", json={"experiment": experiment, **options})
    assert reply.headers["content-type"] == "application/x-ndjson", reply.text
    plan, *runs, summary = map(json.loads, reply.text.splitlines())
    return plan, runs, summary


def compare(api, experiment, **options):
    reply = api.post("/comparisons", json={"experiment": experiment, **options})
    assert reply.status_code == 200, reply.text
    return reply.json()


def ending(run):
    return run["status"], run["step"], run["error"]


def run_alone(api, experiment):
    return ending(api.post("/runs", json={"experiment": experiment}).json())


def test_each_seed_ends_as_it_does_alone(api):
    _, runs, summary = sweep(api, xor(rate=2, stop=GOAL), runs=12)
    alone = [run_alone(api, xor(rate=2, stop=GOAL, seed=seed)) for seed in range(12)]
    assert [ending(run) for run in runs] == alone
    times = [step / 4 for status, step, _ in alone if status == "converged"]
    assert 0 < len(times) < 12
    assert (summary["converged"], summary["median_epochs"]) == (len(times), median(times))


def test_seeds_redraw_typed_weights_but_keep_frozen_ones(api):
    unit = {"size": 1, "transfer": "sigmoid", "weights": [[3, 1]]}
    experiment = layered({**unit, "frozen": [{"neuron": 0, "source": 0}]}, data=AND)
    plan, runs, _ = sweep(api, experiment, runs=3, epochs=5, error=0)
    assert len({run["error"] for run in runs}) == 3
    reopened = {**experiment, "seed": 2, **{k: plan[k] for k in ("network", "stop", "edits")}}
    state = api.post("/runs", json={"experiment": reopened}).json()
    assert (state["layers"][0]["weights"][0][0], state["error"]) == (3, runs[2]["error"])


def test_lms_converges_only_below_its_stability_limit(api):
    # One sample x = 2 multiplies the miss by 1 - 4η at each step, so the limit is η = 0.5.
    unit = {"size": 1, "transfer": "linear", "weights": [[0]]}
    data = {"inputs": [[2]], "targets": [[1]]}
    experiment = layered(unit, data=data, offset="none", rule="lms", stop=GOAL)
    _, runs, summary = sweep(api, experiment, over="rate", runs=9, lowest_rate=0.1, highest_rate=10)
    assert [run["rate"] for run in runs] == pytest.approx(
        [10 ** (i / 4 - 1) for i in range(9)], rel=1e-3
    )
    assert all((run["status"] == "converged") == (run["rate"] < 0.5) for run in runs)
    assert summary["diverged"] == 6


def test_a_run_without_a_goal_is_given_one_that_tells_seeds_apart(api):
    plan, _, summary = sweep(api, xor(rate=2), runs=40)
    assert 0.005 < plan["stop"]["error"] < 0.02
    assert 10 < summary["converged"] < 40


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_defaults_work_for_every_worked_example(api, name):
    for over in ("seed", "rate"):
        assert sweep(api, EXAMPLES[name], over=over, runs=3)[2]["runs"] == 3
    for theme in compare(api, EXAMPLES[name], epochs=1)["themes"]:
        assert compare(api, EXAMPLES[name], theme=theme, epochs=3)["racers"]


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads the server's CPU time")
def test_the_work_ends_when_the_caller_leaves(api, server):
    def cpu_ticks():
        return int(Path(f"/proc/{server.process.pid}/stat").read_text().split()[13])

    body = {"experiment": xor(), "runs": 2, "epochs": 20_000_000, "error": 0}
    with api.stream("POST", "/sweeps", json=body) as reply:
        assert json.loads(next(reply.iter_lines()))["type"] == "plan"
    for _ in range(10):
        before = cpu_ticks()
        sleep(0.2)
        if cpu_ticks() == before:
            return
    pytest.fail("the server is still working")


def test_racers_share_a_start_and_end_as_they_do_alone(api):
    variants = [{"learning": {"momentum": 0.9}}, {"name": "Fast", "learning": {"rate": 3}}]
    first, second = compare(api, xor(stop=GOAL), variants=variants)["racers"]
    assert first["errors"][0] == second["errors"][0]
    assert ending(first) == run_alone(api, xor(stop=GOAL, momentum=0.9))
    assert ending(second) == run_alone(api, xor(stop=GOAL, rate=3))
    assert (second["name"], second["steps"][-1]) == ("Fast", second["step"])


def test_a_perceptron_is_raced_against_other_rules_by_its_mistakes(api):
    racers = compare(api, layered((1, "step"), data=AND, rule="perceptron", rate=0.1))["racers"]
    wrong = {racer["learning"]["rule"]: racer["mistakes"][-1] for racer in racers}
    assert wrong.pop("correlation") > 0
    assert wrong == {"perceptron": 0, "delta": 0, "lms": 0}


@pytest.mark.parametrize(
    ("path", "options", "field"),
    [
        ("/sweeps", {"runs": 2000, "epochs": 10**6}, "runs"),
        ("/sweeps", {"runs": 1}, "runs"),
        ("/sweeps", {"over": "rate", "lowest_rate": 2, "highest_rate": 1}, "highest_rate"),
        ("/comparisons", {"theme": "rules"}, "theme"),
        ("/comparisons", {"epochs": 10**9}, "epochs"),
        ("/comparisons", {"variants": [{}, {"learning": {"rat": 1}}]}, "variants[1].learning.rat"),
        (
            "/comparisons",
            {"variants": [{"learning": {"rule": "lms"}}]},
            "variants[0].network.layers",
        ),
    ],
)
def test_refusals_name_their_field(api, path, options, field):
    reply = api.post(path, json={"experiment": xor(), **options})
    assert (reply.status_code, reply.json()["field"]) == (422, field)
