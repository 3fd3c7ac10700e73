import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import DESKTOP, launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens a path. The test fails on any script error, missing string or outside request."""
    contexts, faults = [], []

    def open_page(path="/", on=server, **options):
        contexts.append(browser.new_context(**{"locale": "en-GB", **DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.session_ids = []

        def note_console(message):
            network = "Failed to load resource" in message.text or "WebSocket" in message.text
            if message.type == "error" and not network:
                faults.append(message.text)

        def note_request(request):
            if not request.url.startswith((on.url, "data:", "blob:")):
                faults.append(request.url)

        page.on("console", note_console)
        page.on("request", note_request)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("websocket", lambda socket: page.session_ids.append(socket.url.split("/")[-2]))
        page.goto(on.url + path)
        page.locator("main").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
