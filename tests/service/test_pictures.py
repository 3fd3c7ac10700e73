"""A watcher's lines and pictures, against NumPy."""

import json

import numpy as np
import pytest

from experiments import layered

INPUTS = np.random.default_rng(1).uniform(2, 9, (20, 2)).round(2)
SCALINGS = {
    "none": (0, 1),
    "standard": (INPUTS.mean(axis=0), INPUTS.std(axis=0)),
    "range": ((INPUTS.max(axis=0) + INPUTS.min(axis=0)) / 2, np.ptp(INPUTS, axis=0) / 2),
}


def pixel_centres(figures, side):
    (left, right), (bottom, top) = figures["plane"]["bounds"]
    shares = (np.arange(side) + 0.5) / side
    grid = np.meshgrid(left + (right - left) * shares, top - (top - bottom) * shares)
    return np.stack(grid, axis=-1).reshape(-1, 2)


# These share a plane and a server, so none may be given another's grid.
@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
@pytest.mark.parametrize("scaling", SCALINGS)
def test_lines_and_maps_follow_scaled_and_reordered_inputs(server, scaling, order):
    data = {"inputs": INPUTS.tolist(), "targets": [[n % 2] for n in range(20)], "scaling": scaling}
    data["features"] = [f"x{column + 1}" for column in order]
    with server.socket(server.session(layered((2, "linear"), (1, "tanh"), data=data))) as socket:
        socket.send(json.dumps({"type": "watch"}))
        *_, pixels, text = (socket.recv(timeout=20) for _ in range(4))
    state = json.loads(text)
    figures, (hidden, output) = state["figures"], state["layers"]
    centre, spread = SCALINGS[scaling]

    points = pixel_centres(figures, figures["map_size"])
    seen = ((points - centre) / spread)[:, order]
    nets = seen @ np.transpose(hidden["weights"]) - hidden["offsets"]
    assert np.c_[points, np.ones(len(points))] @ np.transpose(figures["lines"]) == pytest.approx(
        nets
    )

    unbounded = np.c_[seen, nets].T
    answer = np.tanh(nets @ output["weights"][0] - output["offsets"][0])
    shares = [*(unbounded / np.abs(unbounded).max(axis=1, keepdims=True) + 1) / 2, answer.clip(0)]
    maps = np.frombuffer(pixels, np.uint8, 5 * len(points), figures["picture_size"] ** 2)
    assert np.abs(maps - 255 * np.ravel(shares)).max() <= 0.5001
