from playwright.sync_api import expect

from browsing import button, expect_step, link_to
from experiments import xor
from servers import Server


def test_an_edit_over_the_message_limit_is_explained_and_the_run_carries_on(visit, tmp_path):
    with Server(tmp_path, max_body_bytes=4000) as server:
        page = visit(link_to(xor(), 5), on=server)
        expect_step(page, 5)
        page.get_by_role("button", name="Edit").first.click()
        page.get_by_text("Paste samples").click()
        page.get_by_role("textbox", name="Paste samples").fill("0.125\t0.375\t1\n" * 400)
        button(page, "Replace the samples").click()
        expect(page.get_by_text("larger than the server takes").first).to_be_visible()
        page.keyboard.press("Escape")
        button(page, "Step").click()
        expect_step(page, 6)
