"""Explanations over REST, and the files that can be taken away."""

import csv
import io
import re
import subprocess

import pytest

from experiments import EXAMPLES, WORKED, xor
from neurostep.explanations.documents import as_latex
from neurostep.explanations.explain import bind
from neurostep.wording import LANGUAGES
from varied_working import worked

AWKWARD_TITLE = r"50% of $x_1^2$ & {#} ~ \textbf <b>*异或*</b>"


def typeset(folder, source):
    (folder / "solution.tex").write_text(source, "utf-8")
    command = ["xelatex", "-no-pdf", "-halt-on-error", "-interaction=batchmode", "solution.tex"]
    failed = subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode
    log = (folder / "solution.log").read_text("utf-8", "replace")
    assert not failed, log[-1500:]
    assert "Missing character" not in log


@pytest.mark.parametrize("language", LANGUAGES)
def test_latex_compiles_with_every_character(api, tmp_path, language):
    body = {"experiment": {**xor(momentum=0.5), "title": AWKWARD_TITLE}, "first": 0, "last": 2}
    reply = api.post(f"/solutions?lang={language}", json={**body, "format": "latex"})
    assert reply.text.count(r"\section*") == 3
    assert r"50\% of \$x\_1" in reply.text
    typeset(tmp_path, reply.text)


def test_latex_compiles_for_varied_rules_and_settings(tmp_path):
    trainers, steps = zip(*(worked(seed) for seed in range(60)), strict=True)
    typeset(tmp_path, as_latex(bind(trainers[0], list(steps), "zh-Hans")))


def test_markdown_keeps_the_title_as_text(api):
    experiment = {**EXAMPLES["course-hebb-sign"], "title": AWKWARD_TITLE}
    body = {"experiment": experiment, "last": 99, "format": "markdown"}
    text = api.post("/solutions", json=body).text
    assert not re.search(r"(?<!\\)[<*$]", text.splitlines()[0])
    assert re.findall(r"^## Step (\d)", text, re.MULTILINE) == ["1", "2", "3"]


def test_csv_has_the_published_trace(api):
    example = next(e for e in WORKED if e["name"] == "perceptron-three-samples")
    body = {"experiment": example["experiment"], "last": 3, "format": "csv"}
    text = api.post("/step-tables", json=body).content.decode("utf-8-sig")
    for row, step in zip(csv.DictReader(io.StringIO(text)), example["trace"], strict=True):
        layer = step["layers"][0]
        found = [float(row[name]) for name in ("net", "T", "w_1", "w_2", "w_3")]
        assert found == pytest.approx([*layer["net"], *layer["offsets"], *layer["weights"][0]])


def test_a_tiny_change_shows_in_the_table(api):
    body = {"experiment": EXAMPLES["course-backprop-homework"], "decimals": 2}
    table = api.post("/step-tables", json=body).json()
    names = [column["name"] for column in table["columns"]]
    assert table["rows"][0]["cells"][names.index("v_11")] == "1.000003"


def test_a_session_explains_any_step_in_any_language_and_stays_put(server, api):
    session = server.session(xor())
    api.post(f"/sessions/{session}/seek", json={"step": 2})
    summaries = set()
    for language in LANGUAGES:
        mine = api.get(f"/sessions/{session}/explanation?step=7&lang={language}").json()
        posted = api.post(f"/explanations?lang={language}", json={"experiment": xor(), "step": 7})
        assert mine == posted.json()
        summaries.add(mine["summary"])
    assert len(summaries) == 3
    assert api.get(f"/sessions/{session}/explanation").json()["step"] == 2


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("explanation?layer=5", "nothing_to_follow"),
        ("explanation?layer=0&source=2", "nothing_to_follow"),
        ("solution?first=3&last=2", "range_backwards"),
        ("solution?last=5000", "range_too_long"),
        ("step-table?last=999999", "range_too_long"),
        ("explanation?decimals=99", "invalid.less_than_equal"),
    ],
)
def test_bad_requests_are_refused_by_name(server, api, path, code):
    reply = api.get(f"/sessions/{server.session(xor())}/{path}")
    assert (reply.status_code, reply.json()["code"]) == (422, code)


def test_leaving_out_the_aids_changes_nothing_else(api):
    whole, bare = (
        api.post("/explanations", json={"experiment": xor(), "step": 3, "aids": aids}).json()
        for aids in (True, False)
    )
    assert whole["derivation"]
    assert whole["flow"]
    assert bare == {**whole, "derivation": [], "flow": None}
