"""The first release's database, links and files give the same numbers, bit for bit."""

import json
import shutil
import time

import pytest
from sqlalchemy import text

from classroom import Bearer, Student
from neurostep.backups.copying import restore
from neurostep.links.fragments import read_fragment
from neurostep_engine import Timeline
from servers import Server, sqlite_in
from stored import DATABASE, EXPECTED, FOLDER, connected

RUNS = EXPECTED["runs"]


def assert_holds(found, saved, place=""):
    """Later releases may add keys, and nothing else."""
    if isinstance(saved, dict):
        for key, value in saved.items():
            assert_holds(found[key], value, f"{place}.{key}")
    elif isinstance(saved, list):
        for index, pair in enumerate(zip(found, saved, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert repr(found) == repr(saved), place


def saved_file(name):
    return json.loads((FOLDER / f"{name}.neurostep.json").read_text("utf-8"))


@pytest.fixture(scope="module", params=["in place", "moved to PostgreSQL"])
def upgraded(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    if request.param == "in place":
        url = sqlite_in(folder)
        shutil.copy(DATABASE, folder / "neurostep.db")
    else:
        url = request.getfixturevalue("postgres").new_database()
        restore(DATABASE, url, replace=False)
    # Idle sessions expire, and these must not as the years pass.
    with connected(url) as connection:
        connection.execute(text("UPDATE sessions SET used_at = :now"), {"now": int(time.time())})
    with Server(folder, database_url=url) as running:
        yield running


@pytest.mark.parametrize("name", RUNS)
def test_files_and_addresses_replay_to_the_same_numbers(api, name):
    run = RUNS[name]
    link = api.post("/links", json=saved_file(name)).json()["id"]
    assert_holds(api.get(f"/links/{link}").json(), {**run["state"], **saved_file(name)})
    moment = read_fragment(run["address"])
    assert_holds(moment.model_dump(mode="json"), saved_file(name))
    state = Timeline(moment.experiment).seek(moment.step)
    assert_holds(state.model_dump(mode="json"), run["state"])


@pytest.mark.parametrize("name", RUNS)
def test_stored_links_and_sessions_open_and_carry_on(upgraded, name):
    run, api = RUNS[name], upgraded.api
    assert_holds(api.get(f"/links/{run['link']}").json(), {**run["state"], **saved_file(name)})
    from_link = api.post(f"/links/{run['link']}/sessions").json()["session"]
    for session in (run["session"], from_link):
        assert_holds(api.get(f"/sessions/{session}").json(), run["state"])
        for count, state in ((3, "three_steps_on"), (-3, "state")):
            reply = api.post(f"/sessions/{session}/step", json={"count": count})
            assert_holds(reply.json(), run[state])


def test_stored_homework_keeps_its_marks(upgraded):
    saved = EXPECTED["homework"]
    (marks,) = Bearer(upgraded, saved["id"], saved["key"]).ok("GET", "/marks")["students"]
    assert_holds(marks, saved["marks"]["S1"])
    assert len(Student(upgraded, saved["id"], saved["code"]).work()["attempts"]) == 1


def test_a_file_of_a_later_format_is_refused_clearly(api):
    file = saved_file("and")
    file["experiment"]["format"] = 999
    reply = api.post("/links", json=file)
    assert reply.status_code == 422
    assert "Upgrade Neurostep" in reply.json()["detail"]
