"""Helpers for tests that drive the page."""

import base64
import json
import shutil
import zlib
from pathlib import Path

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
AXE = Path(__file__).parents[1] / "static/node_modules/axe-core/axe.min.js"


def launch(playwright):
    """The system's Chromium, or else the one that Playwright installed."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


def link_to(experiment, step=0, **tabs):
    """The path that opens an experiment; keywords choose panels' tabs."""
    packed = zlib.compress(
        json.dumps({"experiment": experiment, "step": step, "tabs": tabs}).encode()
    )
    return "/#1." + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def timeline(page):
    return page.locator(".timeline input")


def expect_step(page, step):
    expect(page.get_by_test_id("step")).to_have_text(f"Step {step:,}")


def shown_step(page):
    return int("".join(filter(str.isdigit, page.get_by_test_id("step").inner_text())))


def enter(field, text):
    field.fill(str(text))
    field.press("Enter")


def serious_violations(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run()")["violations"]
    serious = (v for v in found if v["impact"] in ("serious", "critical"))
    return [(v["id"], [node["html"][:200] for node in v["nodes"][:3]]) for v in serious]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
