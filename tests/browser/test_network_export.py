import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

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


def test_a_notebooks_link_embeds_the_workbench_at_its_step(browser, server, tmp_path):
    link = neurostep.load("xor-backprop").seek(12).link(server.url)
    (tmp_path / "index.html").write_text(link._repr_html_())
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as notebook, browser.new_context() as context:
        Thread(target=notebook.serve_forever, daemon=True).start()
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{notebook.server_port}/")
        notebook.shutdown()
        expect_step(page.frame_locator("iframe"), 12)
