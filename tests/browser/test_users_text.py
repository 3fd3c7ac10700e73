"""Titles, names and instructions that look like markup stay text."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from browsing import button
from experiments import XOR, xor

MARKUP = '<x-y>"&$\\'


def test_markup_stays_text_in_every_tab_and_in_saved_files(visit, api):
    names = {"input_names": [MARKUP, "b"], "target_names": [MARKUP], "class_names": [MARKUP, "b"]}
    experiment = {**xor(data={**XOR, **names}), "title": f"../{MARKUP}"}
    moment = {"experiment": experiment, "step": 3, "view": {"instructions": f"Read {MARKUP}"}}
    page = visit(f"/s/{api.post('/links', json=moment).json()['id']}")
    expect(page.get_by_text(f"Read {MARKUP}")).to_be_visible()
    expect(page.locator("[data-figure=plane]")).to_contain_text(MARKUP)

    button(page, "Export").click()
    button(page, "Figures as SVG or PNG…").click()
    plane = page.get_by_role("dialog").get_by_role("group", name="Decision plane")
    with page.expect_download() as saving:
        button(plane, "SVG").click()
    assert MARKUP in ElementTree.parse(saving.value.path()).getroot().itertext()
    page.keyboard.press("Escape")

    tabs = page.locator(".panel .tabs button").all()
    assert len(tabs) > 5
    for tab in tabs:
        tab.dispatch_event("click")
        page.wait_for_load_state("networkidle")
        expect(page.locator("x-y, .katex-error")).to_have_count(0)
