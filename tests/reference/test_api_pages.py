"""docs/api.md and docs/experiments.md agree with the code, and their examples run."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

from neurostep.figures.curve import CurveUpdate
from neurostep.figures.layered import LayeredFigures
from neurostep.figures.view import View
from neurostep.sessions.frames import Frame
from neurostep.sessions.messages import ClientMessage
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.state import LayeredState, LayerRecord, StepRecord

DOCS = Path(__file__).parents[2] / "docs"
API, EXPERIMENTS = ((DOCS / name).read_text("utf-8") for name in ("api.md", "experiments.md"))
MESSAGES = get_args(get_args(ClientMessage)[0])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def within(annotation):
    yield annotation
    for argument in get_args(annotation):
        yield from within(argument)


def undocumented_choices(field, page):
    literals = (kind for kind in within(field.annotation) if get_origin(kind) is Literal)
    choices = (choice for kind in literals for choice in get_args(kind))
    return [choice for choice in choices if not re.search(f'`"?{choice}"?`', page)]


def keys_of(model, prefix=""):
    """Every key by its path, but for the top-level sections, which are headings."""
    for name, field in model.model_fields.items():
        if prefix + name not in ("data", "network", "learning", "stop"):
            yield prefix + name, field
        listed = "[]" if get_origin(field.annotation) is list else ""
        for kind in within(field.annotation):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from keys_of(kind, f"{prefix}{name}{listed}.")


def test_every_key_of_the_experiment_is_listed_with_its_default_and_choices():
    rows = re.findall(r"^\| `(\S+)` \| (?:required|`(.+?)`) \|", EXPERIMENTS, re.MULTILINE)
    listed = {key: json.loads(default) if default else ... for key, default in rows}
    keys = dict(keys_of(LayeredExperiment))
    assert listed == {key: ... if f.is_required() else f.default for key, f in keys.items()}
    assert [c for field in keys.values() for c in undocumented_choices(field, EXPERIMENTS)] == []


@pytest.mark.parametrize(
    "model",
    [LayeredState, StepRecord, LayerRecord, Frame, View, CurveUpdate, LayeredFigures, *MESSAGES],
)
def test_every_field_of_the_states_and_messages_is_named(model):
    for name, field in model.model_fields.items():
        assert f"`{name}`" in API
        assert undocumented_choices(field, API) == []


def test_the_example_experiment_converges(api):
    (experiment,) = map(json.loads, blocks(EXPERIMENTS, "json"))
    assert api.post("/runs", json={"experiment": experiment}).json()["status"] == "converged"


def output_of(command, language, server):
    script = "\n".join(blocks(API, language)).replace("http://127.0.0.1:8000", server.url)
    direct = {**os.environ, "no_proxy": "127.0.0.1"}
    return subprocess.check_output([*command, script], env=direct, text=True).splitlines()


def test_the_curl_examples_run(server):
    first, *_, last = output_of(["bash", "-eo", "pipefail", "-c"], "sh", server)
    assert json.loads(first)["predictions"] == [[1], [0]]
    shown = json.loads(*blocks(API, "json"))
    assert {**json.loads(last), "title": shown["title"]} == shown


def test_the_websocket_example_plays_to_the_end(server):
    lines = output_of([sys.executable, "-c"], "python", server)
    assert float(lines[-1].split()[1]) < float(lines[0].split()[1]) / 10
