"""Takes the steps of "Adding a learning rule" in a copy of the source, and uses the new rule."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from classroom import LMS, NET, WEIGHTS, Teacher, homework
from servers import Server

ROOT = Path(__file__).parents[1]
# By hand, with η = 0.25, from W = (1, 0, 1):
# 1. net = 1 is above 0.75, though the output is below it, so W = (1, 0, 1) - 0.25 (2, 0, -1).
# 2. net = -0.75 is below 1, so W = (0.5, 0, 1.25) + 0.25 (1, -2, -1).
# 3. net = 0.15 - 0.05 + 0.2 is its target on paper, though not in binary, so nothing moves.
BY_HAND = [[0.5, 0, 1.25], [0.75, -0.5, 1], [0.75, -0.5, 1]]
EXPERIMENT = {
    **LMS,
    "data": {"inputs": [*LMS["data"]["inputs"], [0.2, 0.1, 0.2]], "targets": [[0.75], [1], [0.3]]},
    "learning": {"rule": "sign_lms", "rate": 0.25},
    "stop": {"steps": 3},
}


def insert(path, pattern, text):
    source = path.read_text("utf-8")
    end = re.search(pattern, source, re.MULTILINE | re.DOTALL).end()
    path.write_text(source[:end] + text + source[end:], "utf-8")


def follow_the_manual(copy):
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    section = manual.partition("### Adding a learning rule")[2].partition("\n## ")[0]
    fences = [token.content for token in MarkdownIt().parse(section) if token.type == "fence"]
    function, entry, equation, words = fences
    rules, equations, catalogues = re.findall(r"`((?:engine|app)/\S+)`", section)
    insert(copy / rules, r"^(?=class Rule\b)", function)
    insert(copy / rules, r"^RULES.*?^(?=\})", entry)
    insert(copy / equations, r"^EQUATIONS.*?^(?=\})", equation)
    for catalogue in copy.glob(catalogues):
        insert(catalogue, r"\Z", words)


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    # The compiled kernels come too, and must be found stale.
    for folder in ("app", "engine", "templates", "static/dist"):
        shutil.copytree(ROOT / folder, copy / folder)
    follow_the_manual(copy)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", f"{copy / 'app'}{os.pathsep}{copy / 'engine'}")
        server = Server(copy).launch()
    try:
        yield server.wait()
    finally:
        server.stop()


def test_the_new_rule_works_everywhere(extended):
    def ask(path, **more):
        reply = extended.api.post(path, json={"experiment": EXPERIMENT, **more})
        assert reply.is_success, reply.text
        return reply.json()

    def check(weights):
        return ask("/checks", answers=[{"step": 3, "quantity": "weights", "value": [weights]}])

    table = ask("/step-tables", first=0, last=3)
    assert [row["values"][-3:] for row in table["rows"][1:]] == BY_HAND
    assert [row["values"][-4] for row in table["rows"][1:3]] == [0.75 - 1, 1 + 0.75]

    start, first, _, third = ask("/solutions", first=0, last=3)["steps"]
    assert r"\operatorname{sign}(d_{j} - \mathrm{net}_{j})" in start["parts"][0]["lines"][0]["tex"]
    assert "is above the target $0.75$" in first["summary"]
    assert "nothing changes" in third["summary"]

    assert check(BY_HAND[2])["correct"]
    # With no rate: (1, 0, 1) - (2, 0, -1) + (1, -2, -1) + (0.2, 0.1, 0.2).
    assert [slip["name"] for slip in check([0.2, -1.9, 1.2])["slips"]] == ["missing_rate"]

    teacher = Teacher(extended, homework(EXPERIMENT))
    teacher.student("1").submit({NET: [["1"]], WEIGHTS: [["1/2", "0", "5/4"]]})
    assert teacher.ok("GET", "/marks")["students"][0]["total"] == 8

    shell = extended.api.get(extended.url).text
    served = json.loads(re.search(r'id="served">(.*?)</script>', shell)[1])
    assert list(served["rules"])[-2:] == ["none", "sign_lms"]
    assert served["strings"]["en"]["names.rule_sign_lms"] == "Sign-LMS"
