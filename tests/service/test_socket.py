import json
import time
from types import SimpleNamespace

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed

from experiments import EXAMPLES, layered, xor
from neurostep.sessions import pacing
from neurostep_engine import Timeline

ENDLESS = xor(stop={"epochs": 10**10})


def send(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))


def receive(socket):
    return json.loads(socket.recv(timeout=20))


def until(socket, wanted):
    """Every message up to and including the first that is wanted."""
    messages = [receive(socket)]
    while not wanted(messages[-1]):
        messages.append(receive(socket))
    return messages


def test_commands_and_bad_messages(server):
    experiment = EXAMPLES["course-hebb-sign"]
    with server.socket(server.session(experiment)) as socket:
        assert receive(socket)["step"] == 0
        for bad in (
            "{",
            "[]",
            '{"type": "jump"}',
            '{"type": "seek"}',
            '{"type": "step", "n": 1}',
            b"\xff",
        ):
            socket.send(bad)
            error = receive(socket)
            assert error["type"] == "error"
            assert error["detail"]
        send(socket, "step", count=2)
        assert receive(socket)["layers"][0]["weights"] == [[1, -2.5, 3.5, 2]]
        send(socket, "seek", step=1, id=7)
        state = receive(socket)
        assert (state["type"], state["step"], state["reply_to"]) == ("state", 1, 7)


def test_play_runs_to_the_end(server):
    experiment = xor(stop={"steps": 200_000})
    with server.socket(server.session(experiment)) as socket:
        send(socket, "play", steps_per_second=None)
        last = until(socket, lambda state: state["status"] != "ready")[-1]
    assert not last["playing"]
    assert last["layers"] == Timeline(experiment).seek(200_000).model_dump()["layers"]


def test_play_keeps_to_its_speed(server):
    with server.socket(server.session(ENDLESS)) as socket:
        began = time.monotonic()
        send(socket, "play", steps_per_second=20)
        last = until(socket, lambda state: state["step"] >= 10)[-1]
        assert last["step"] <= 20 * (time.monotonic() - began) + 1


def test_a_slow_client_gets_no_backlog_and_pause_holds(server, api):
    session = server.session(ENDLESS)
    with server.socket(session, max_queue=1) as socket:
        receive(socket)
        send(socket, "play", steps_per_second=None)
        time.sleep(1.5)
        send(socket, "pause")
        backlog = until(socket, lambda state: not state["playing"])
        assert len(backlog) <= 10
        assert backlog[-1]["step"] > 2 * backlog[2]["step"]
        with pytest.raises(TimeoutError):
            socket.recv(timeout=0.3)
    assert api.get(f"/sessions/{session}").json()["step"] == backlog[-1]["step"]


def test_pause_can_name_its_step_and_ends_a_long_seek(server):
    with server.socket(server.session(ENDLESS)) as socket:
        send(socket, "seek", step=200_000_000)
        send(socket, "pause", step=5, id=1)
        assert until(socket, lambda message: message["reply_to"] == 1)[-1]["step"] == 5


def test_play_stops_when_nobody_is_connected(server, api):
    session = server.session(ENDLESS)
    with server.socket(session, max_queue=None) as socket:
        send(socket, "play", steps_per_second=None)
        seen = until(socket, lambda state: state["step"] > 0)[-1]["step"]
    steps = [time.sleep(0.4) or api.get(f"/sessions/{session}").json()["step"] for _ in range(2)]
    assert seen <= steps[0] == steps[1]


def test_a_deleted_session_closes_its_socket(server, api):
    session = server.session(ENDLESS)
    with server.socket(session) as socket:
        send(socket, "play", steps_per_second=5)
        api.delete(f"/sessions/{session}")
        assert until(socket, lambda message: message["type"] == "error")[-1]["code"] == "no_session"
        with pytest.raises(ConnectionClosed):
            receive(socket)


def test_a_watchers_picture_and_lines_are_a_true_slice(server):
    data = {"inputs": [[1, 5, 2], [3, -2, 0], [0, 1, -4]], "targets": [[0], [1], [1]]}
    experiment = layered((1, "sigmoid"), data={**data, "scaling": "standard"}, rule="delta")
    with server.socket(server.session(experiment)) as socket:
        send(socket, "step", count=2)
        send(socket, "watch", view={"axes": [2, 0]})
        until(socket, lambda message: message["type"] == "scene")
        picture, figures = socket.recv(), receive(socket)["figures"]
    timeline, side = Timeline(experiment), figures["picture_size"]
    timeline.seek(2)
    (left, right), (bottom, top) = figures["plane"]["bounds"]
    shares = (np.arange(side) + 0.5) / side
    x3, x1 = (
        a.ravel()
        for a in np.meshgrid(left + shares * (right - left), top - shares * (top - bottom))
    )
    outputs = timeline.machine.predict(np.column_stack([x1, np.full(side**2, -2), x3])).ravel()
    np.testing.assert_allclose(np.frombuffer(picture, np.uint8, side**2), outputs * 255, atol=0.51)
    a, b, c = figures["lines"][0]
    np.testing.assert_allclose(1 / (1 + np.exp(-(a * x3 + b * x1 + c))), outputs)


def test_steady_play_rests_between_frames_unless_a_slice_left_steps_over(monkeypatch):
    now = 0.0
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: now))
    metronome = pacing.Metronome(1024)
    now = 0.125
    assert (metronome.take(100), metronome.is_behind) == (100, True)
    assert (metronome.take(100), metronome.is_behind) == (29, False)
    # Another step is always about to be due. That alone must not keep the server busy.
    now += 0.01
    assert (metronome.rest(), metronome.is_behind) == (0, False)
