import json

import onnxruntime
import pytest

import neurostep
from browsing import button, expect_step, link_to, serious_violations
from experiments import xor


def test_the_network_on_screen_is_saved_in_each_format(visit, api):
    page = visit(link_to(xor(), 7))
    expect_step(page, 7)
    button(page, "Export").click()
    button(page, "Trained network…").click()
    files = {}
    for name in ("NumPy", "ONNX", "JSON"):
        with page.expect_download() as saving:
            button(page.get_by_role("dialog"), name).click()
        files[saving.value.suggested_filename] = saving.value.path().read_bytes()
    assert serious_violations(page) == []

    run = api.post("/runs", json={"experiment": xor(stop={"steps": 7}), "predict": [[1, 0]]}).json()
    module = {}
    exec(files["network_step_7.py"], module)
    model = onnxruntime.InferenceSession(files["network_step_7.onnx"])
    for outputs in (module["predict"]([[1, 0]]), model.run(None, {"inputs": [[1.0, 0.0]]})[0]):
        assert outputs[0] == pytest.approx(run["predictions"][0])
    saved = json.loads(files["network_step_7.json"])
    assert saved["layers"][1]["weights"] == run["layers"][1]["weights"]


def test_a_notebooks_link_embeds_the_workbench_at_its_step(visit, server):
    link = neurostep.load("xor-backprop").seek(12).link(server.url)
    page = visit("/lessons")
    page.goto("about:blank")
    page.set_content(link._repr_html_())
    expect_step(page.frame_locator("iframe"), 12)
