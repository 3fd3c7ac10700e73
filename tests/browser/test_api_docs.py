"""The API from a browser: its docs page, and a page on another origin."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from browsing import PHONE, button, scrolls_sideways
from experiments import xor

CALLS = """async ([api, experiment]) => {
  const call = (method, path, body) => fetch(api + path, {
    method, headers: {"content-type": "application/json"}, body: JSON.stringify(body)});
  const created = await call("POST", "/sessions", {experiment});
  const {id} = await created.json();
  const revised = await (await call("PATCH", `/sessions/${id}`, {changes: {}, step: 3})).json();
  const socket = new WebSocket(`${api.replace("http", "ws")}/sessions/${id}/ws`);
  const first = await new Promise((done) => { socket.onmessage = (event) => done(event.data); });
  socket.close();
  const trace = await (await call("POST", "/traces", {experiment, last: 5})).text();
  const refusal = await (await call("POST", "/runs", {})).json();
  return [revised.step, JSON.parse(first).step, trace.trim().split("\\n").length, refusal.field];
}"""


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_an_example_runs_from_the_docs_with_no_outside_request(visit, screen):
    page = visit("/docs", **screen)
    page.get_by_text("Train to the end", exact=True).click()
    button(page, "Execute").click()
    reply = json.loads(page.locator(".live-responses-table .highlight-code pre").text_content())
    assert (reply["status"], reply["predictions"]) == ("converged", [[1]])
    expect(page.locator(".errors-wrapper")).to_have_count(0)
    assert not scrolls_sideways(page)


def test_a_page_on_another_origin_can_call_the_api_and_gets_no_cookie(browser, server, tmp_path):
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as other, browser.new_context() as context:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        try:
            page = context.new_page()
            page.goto(f"http://127.0.0.1:{other.server_port}/")
            assert page.evaluate(CALLS, [f"{server.url}/api/v1", xor()]) == [3, 3, 5, "experiment"]
            assert context.cookies() == []
        finally:
            other.shutdown()
