"""The error surface, races, sweeps and the plane in 3-D, on the page."""

import re

import pytest
from playwright.sync_api import expect

from browsing import (
    PHONE,
    button,
    enter,
    expect_step,
    link_to,
    scrolls_sideways,
    serious_violations,
)
from experiments import xor
from lesson_files import experiment_of

RACED = xor(seed=1, batch="all", stop={"epochs": 5000, "error": 0.01})


def session_of(page, api):
    return api.get(f"/sessions/{page.session_ids[-1]}").json()


def test_a_click_on_the_contours_starts_from_there(visit, api):
    page = visit("/lessons/error-surface")
    expect(page.get_by_text("The whole surface")).to_be_visible()
    button(page, "Step").click()
    expect_step(page, 4)
    area = page.get_by_role("application", name="Choose a start")
    box = area.bounding_box()
    area.click(position={"x": 0.7 * box["width"], "y": 0.2 * box["height"]})
    expect_step(page, 0)
    layer = session_of(page, api)["layers"][0]
    assert layer["weights"][0] + layer["offsets"] == pytest.approx([3, 5], abs=0.15)
    assert serious_violations(page) == []


def test_a_slice_says_so_and_follows_the_step(visit):
    page = visit(link_to(RACED, 400, chart="surface"))
    expect(page.get_by_text("A slice: other weights as at step 400.")).to_be_visible()
    button(page, "Step").click()
    expect(page.get_by_text("as at step 401.")).to_be_visible()
    page.get_by_label("Weight across").select_option(label="T(o)")
    expect(page.locator("[data-figure=surface] .name").first).to_have_text("T(o)")
    button(page, "3-D").click()
    expect(page.locator(".mesh path")).to_have_count(900)


def test_the_plane_turns_and_moves_as_it_learns(visit):
    page = visit(link_to(experiment_of("plane-in-three-inputs"), 1, plane="plane3d"))
    sheet, earlier = page.locator(".sheet:not(.earlier)"), page.locator(".sheet.earlier")
    view = page.get_by_role("application", name="Turn the view")
    for turn in (
        lambda: view.press("ArrowRight"),
        lambda: view.drag_to(view, target_position={"x": 40, "y": 40}),
    ):
        before = sheet.get_attribute("d")
        turn()
        expect(sheet).not_to_have_attribute("d", before)
    expect_step(page, 1)
    before = sheet.get_attribute("d")
    button(page, "Step").click()
    expect(sheet).not_to_have_attribute("d", before)
    expect(earlier).to_have_attribute("d", before)


def test_a_racer_can_be_changed_and_opened(visit, api):
    page = visit(link_to(RACED, network="weights", working="compare"))
    expect(page.locator(".racer")).to_have_count(4)
    button(page, "Change α = 0.8").click()
    momentum = page.locator(".racers :popover-open").get_by_label("Momentum α")
    enter(momentum, 2)
    expect(page.locator(".racers .refusal")).to_be_visible()
    enter(momentum, 0.9)
    page.keyboard.press("Escape")
    page.get_by_role("button", name=re.compile("^α = 0.9.*218")).click()
    expect_step(page, 4 * 218)
    assert session_of(page, api)["status"] == "converged"
    assert serious_violations(page) == []


def test_a_run_of_a_sweep_opens_at_its_end(visit, api):
    page = visit(link_to(RACED, network="weights", working="sweep"))
    button(page, "Run sweep").click()
    expect(page.get_by_test_id("sweep-summary")).to_contain_text("of 200 runs")
    marks = page.get_by_role("application", name="Open a run")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        marks.press(key)
    alone = api.post("/runs", json={"experiment": {**RACED, "seed": 2}}).json()
    expect_step(page, alone["step"])
    assert session_of(page, api)["layers"] == alone["layers"]
    expect(page.get_by_test_id("sweep-summary")).not_to_contain_text("has changed")
    assert serious_violations(page) == []


def test_a_cancelled_sweep_keeps_the_runs_so_far(visit):
    page = visit(link_to(xor(stop={"epochs": 20_000, "error": 0}), working="sweep"))
    button(page, "Options").click()
    enter(page.get_by_label("Runs", exact=True), 1500)
    page.keyboard.press("Escape")
    button(page, "Run sweep").click()
    summary = page.get_by_test_id("sweep-summary")
    expect(summary).to_contain_text(re.compile(r"of [1-9]\d* runs"))
    button(page, "Cancel").click()
    expect(button(page, "Run sweep")).to_be_visible()
    expect(summary).to_contain_text(re.compile(r"of [1-9]\d* runs"))


@pytest.mark.parametrize("working", ["compare", "sweep"])
def test_the_views_fit_a_phone(visit, working):
    experiment = experiment_of("plane-in-three-inputs")
    page = visit(link_to(experiment, plane="plane3d", chart="surface", working=working), **PHONE)
    page.locator(".contour").first.wait_for()
    page.locator(".study-controls").wait_for()
    assert not scrolls_sideways(page)
