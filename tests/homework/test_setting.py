"""What can be asked, and how each kind of question is marked."""

import pytest

from classroom import AND, FUTURE, LMS, Teacher, homework
from experiments import layered, xor


def course(api):
    return {entry["lesson"]: entry["exercise"] for entry in api.get("/course-homework").json()}


def rounded(key):
    return {grid: [[f"{v:.5g}" for v in row] for row in rows] for grid, rows in key.items()}


@pytest.mark.parametrize("own_numbers", [False, True])
def test_the_courses_homework_is_ready_and_its_key_earns_full_marks(server, api, own_numbers):
    exercises = list(course(api).values())
    assert len(exercises) == 7
    teacher = Teacher(server, {"title": "All", "exercises": exercises, "own_numbers": own_numbers})
    assert [warning["name"] for warning in teacher.set["warnings"]] == ["saturation"]
    assert teacher.student("7").submit(rounded(teacher.answer_key("7"))).json()["total"] == 46


def test_the_six_parts_hold_the_lessons_figures(server, api):
    teacher = Teacher(server, {"title": "BP", "exercises": [course(api)["backprop-homework"]]})
    key = teacher.answer_key()
    assert key["1.1:0:0:weights"] == [[1, -2, 3], [2, 0, 1]]
    assert key["1.1:1:0:net"] == [[-8], [1]]
    assert key["1.1:1:0:signal"][1][0] == pytest.approx(-0.000171, rel=0.005)
    first_part = {grid: rows for grid, rows in key.items() if grid.startswith("1.1:0:")}
    assert teacher.student("1").submit(first_part).json()["total"] == 12 / 6


@pytest.mark.parametrize(("decimals", "warned"), [(3, True), (7, False)])
def test_saturation_is_warned_of_at_the_precision_asked(api, decimals, warned):
    experiment = course(api)["backprop-homework"]["experiment"]
    body = homework(experiment, [{"ask": "backprop", "decimals": decimals}])
    warnings = api.post("/assignment-previews", json=body).json()["warnings"]
    assert ["7 decimals" in warning["message"] for warning in warnings] == [True] * warned


def test_steps_to_converge(server, api):
    exercise = {**course(api)["perceptron-rule"], "questions": [{"ask": "convergence"}]}
    student = Teacher(server, {"title": "P", "exercises": [exercise]}).student("1")
    assert [student.submit({"1.1:steps": [[n]]}).json()["total"] for n in (2, 4)] == [0, 1]


@pytest.mark.parametrize(
    ("design", "right"), [([1, 1, 1.5], 4), ([20, 10, "51/2"], 4), ([1, 1, 0.5], 2), ([0, 0, 0], 1)]
)
def test_a_design_is_marked_by_behaviour(server, design, right):
    student = Teacher(server, homework(AND, [{"ask": "design"}])).student("1")
    assert student.work()["papers"][0]["experiment"]["network"]["layers"][0]["weights"] is None
    attempt = student.submit({"1.1:0:0:weights": [design]}).json()
    assert attempt["feedback"][0]["samples_right"] == {"0": right}
    assert attempt["total"] == (right == 4)


def test_a_design_that_one_line_cannot_meet_is_warned_of(server):
    body = homework({**AND, "data": xor()["data"]}, [{"ask": "design"}])
    assert [warning["name"] for warning in Teacher(server, body).set["warnings"]] == ["no_design"]


def test_generated_samples_and_drawn_weights_are_written_out(server):
    experiment = xor(data={"generator": {"name": "xor"}}, order="shuffled")
    teacher = Teacher(server, homework(experiment, [{"ask": "backprop", "step": 4}]))
    paper = teacher.student("1").work()["papers"][0]
    assert len(paper["experiment"]["data"]["inputs"]) == 4
    assert sorted(paper["order"]) == [0, 1, 2, 3]
    run = server.api.post("/runs", json={"experiment": {**experiment, "stop": {"steps": 4}}}).json()
    output = run["layers"][1]
    assert teacher.answer_key()["1.1:4:1:weights"] == [output["weights"][0] + output["offsets"]]


CIRCLE = xor(data={"generator": {"name": "circle"}})


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (homework(LMS, [{"ask": "quantity", "step": 3}]), "step_past_end"),
        (homework(LMS, [{"ask": "quantity", "layer": 1}]), "answer_layer"),
        (homework(AND, [{"ask": "quantity", "quantity": "slope"}]), "no_such_quantity"),
        (homework(LMS, [{"ask": "convergence"}]), "never_converges"),
        (homework(LMS, [{"ask": "backprop"}]), "six_parts_need_backprop"),
        (homework(xor(), [{"ask": "table"}]), "table_rows"),
        (homework(CIRCLE, [{"ask": "backprop"}]), "exercise_samples"),
        (homework(deadline={**FUTURE, "zone": "../Mars"}), "unknown_zone"),
        (homework(roster="2.02401E+11\t张伟"), "roster_rounded"),
        (homework(roster="01 Ann\n01 Bo"), "roster_repeats"),
    ],
)
def test_what_cannot_be_set_is_refused_by_cause(api, body, code):
    reply = api.post("/assignments", json=body)
    assert (reply.status_code, reply.json()["code"]) == (422, code)


def test_a_deadline_is_read_in_its_zone(server):
    summer = {"at": "2030-07-01T09:00", "zone": "Europe/London"}
    teacher = Teacher(server, homework(deadline=summer))
    assert teacher.ok("GET")["deadline"]["at"] == "2030-07-01T09:00:00+01:00"
    moved = teacher.ok(
        "PATCH", "", {"deadline": {"at": "2030-07-01T09:00Z", "zone": "Asia/Taipei"}}
    )
    assert moved["deadline"]["at"] == "2030-07-01T17:00:00+08:00"


def test_each_student_keeps_the_numbers_that_the_teacher_previewed(server):
    teacher = Teacher(server, homework(own_numbers=True))
    previewed = teacher.ok("GET", "/copy", student="s1")["papers"][0]["experiment"]
    assert teacher.marks() == {}
    first, second = teacher.student("S1"), teacher.student("S2")
    assert first.work()["papers"][0]["experiment"] == previewed
    assert second.work()["papers"][0]["experiment"] != previewed
    assert first.submit(teacher.answer_key("S1")).json()["total"] == 8


def preview_with(api, data, **rules):
    exercise = {"experiment": layered((1, "tanh"), data=data), "questions": [{"ask": "quantity"}]}
    body = {"title": "Large numbers", "exercises": [exercise], **rules}
    return api.post("/assignment-previews", params={"student": "007"}, json=body)


def test_a_derived_input_too_large_to_write_out_is_refused(api):
    reply = preview_with(api, {"inputs": [[2e6]], "targets": [[1]], "features": ["x1^2"]})
    assert (reply.status_code, reply.json()["code"]) == (422, "exercise_inputs")


def test_a_variant_stays_within_a_documents_limits(api):
    data = {"inputs": [[1e12, -1e12] * 4], "targets": [[1]]}
    (paper,) = preview_with(api, data, own_numbers=True).json()["papers"]
    assert max(map(abs, paper["experiment"]["data"]["inputs"][0])) <= 1e12
