"""Any experiment that a teacher writes has a picture."""

import pytest

from neurostep.lessons.lesson import LessonFile
from neurostep.lessons.pictures import picture_of, picture_step
from neurostep_engine import Timeline


def picture(experiment, **settings):
    file, timeline = LessonFile(experiment=experiment, text={}, **settings), Timeline(experiment)
    timeline.seek(picture_step(file, timeline))
    return picture_of(timeline, file.tabs.values())


def layered(data, rule, *layers, **learning):
    return {
        "data": {"generator": {"name": data}} if isinstance(data, str) else data,
        "network": {"layers": [{"size": size, "transfer": name} for size, name in layers]},
        "learning": {"rule": rule, "rate": 0.1, **learning},
        "stop": {"epochs": 3},
    }


AWKWARD = {
    "diverged": layered("sine", "lms", (1, "linear"), rate=1e6),
    "surface": layered("hills", "backprop", (30, "relu"), (1, "linear")),
    "classes": layered("blobs", "backprop", (2, "softmax")),
    "parity": layered("parity", "perceptron", (1, "step")),
    "no teacher": layered({"inputs": [[0], [0]]}, "hebb", (2, "sign")),
    "chain": layered({"inputs": [[1], [2]]}, "winner_take_all", (3, "linear"), neighbourhood={}),
    "silent cell": {"model": "cell"},
    "lone node": {"model": "graph", "nodes": [{}]},
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("tab", ["plane", "transfer", "surface"])
@pytest.mark.parametrize("step", [0, "end"])
def test_an_awkward_experiment_has_a_picture(name, tab, step):
    sketches = picture(AWKWARD[name], tabs={"plane": tab}, picture_step=step)
    assert any(sketch.strokes or sketch.dots for sketch in sketches)


def test_a_cells_picture_peaks_just_after_the_spike_that_fires_it():
    synapse = {"strength": 20, "spikes": [10]}
    (trace,) = picture({"model": "cell", "synapses": [synapse], "duration": 40})
    assert [dot.at[0] for dot in trace.dots] == [0.25]
    assert 0.25 < max(trace.strokes[0].points, key=lambda point: point[1])[0] < 0.3


def test_a_graphs_picture_shows_a_pulse_arriving_after_its_delay():
    nodes, link = [{"signal": [0, 1, 0]}, {}], {"source": 0, "target": 1, "delay": 2}
    _, timing = picture({"model": "graph", "nodes": nodes, "links": [link], "stop": {"steps": 4}})
    assert [shade == 255 for shade in timing.shades] == [0, 1, 0, 0, 0, 0, 0, 0, 1, 0]


def test_a_memorys_picture_is_its_cue_and_then_its_pattern():
    memory = {"patterns": [["###", "..."]], "cue": ["##.", "..."]}
    grids = picture({"model": "graph", "memory": memory})
    fired = [[shade == 255 for shade in grid.shades] for grid in grids]
    assert fired == [[1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0]]
