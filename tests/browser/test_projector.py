"""Lecturing: what a room sees."""

import itertools

import pytest
from playwright.sync_api import expect

from browsing import button, expect_step, link_to, scrolls_sideways, serious_violations
from lesson_files import experiment_of

WIDE = {"viewport": {"width": 1280, "height": 720}}
OLD = {"viewport": {"width": 1024, "height": 768}}
DEEP = {
    "data": {"generator": {"name": "circle"}},
    "network": {"layers": [{"size": size, "transfer": "tanh"} for size in (4, 2, 1)]},
    "learning": {"rule": "backprop", "rate": 0.03},
}


def boxes(locator):
    return locator.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    # A line's box is a little taller than its letters.
    return across > 0 and down > 4


@pytest.mark.parametrize("screen", [WIDE, OLD])
def test_a_lesson_is_taught_without_leaving_presentation_mode(visit, screen):
    page = visit("/lessons/backprop-homework", **screen)
    button(page, "Present").click()
    expect(page.locator("[data-neuron='0,0'] .offset text").first).to_have_text("T 3")
    moves, position = boxes(page.locator(".moves, .position"))
    assert position["top"] < moves["bottom"]
    assert not scrolls_sideways(page)

    button(page, "Lessons").click()
    page.get_by_role("link", name="The perceptron rule", exact=True).click()
    prompts = page.get_by_role("region", name="Predict, then run")
    button(prompts, "Next question").click()
    button(prompts, "Run it").click()
    expect_step(page, 8)
    button(prompts, "Show the answer").click()
    expect(prompts.get_by_text("It does, in 8 steps")).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageUp")
    expect_step(page, 7)
    assert serious_violations(page) == []
    page.keyboard.press("Escape")
    expect(prompts).to_have_count(0)


def test_space_plays_after_a_click_and_presses_a_button_reached_by_keyboard(visit):
    page = visit("/lessons/xor", **WIDE)
    button(page, "Present").click()
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()
    expect(button(page, "Present")).to_have_attribute("aria-pressed", "true")
    for key in ("Tab", "Shift+Tab", "Space"):
        page.keyboard.press(key)
    expect(button(page, "Present")).to_have_attribute("aria-pressed", "false")


def test_a_panel_is_enlarged_and_put_back(visit):
    page = visit("/lessons/xor-backprop", **WIDE)
    panels, plane = page.locator(".column .panel:visible"), page.locator(".panel-plane canvas")
    small = plane.bounding_box()["width"]
    button(page.locator(".panel-plane"), "Enlarge this panel").click()
    expect(panels).to_have_count(1)
    page.wait_for_function(
        "([plane, least]) => plane.clientWidth > least", arg=[plane.element_handle(), 1.7 * small]
    )
    page.keyboard.press("3")
    expect(panels).to_have_attribute("data-tab", "worked")
    page.keyboard.press("Escape")
    expect(panels).to_have_count(4)


@pytest.mark.parametrize("screen", [WIDE, OLD, {}])
def test_no_numbers_collide_in_a_deep_diagram(visit, screen):
    page = visit(link_to(DEEP, 500), **screen)
    labels = page.locator(".weight-label")
    marks = page.locator(".weight-label rect, .neuron .frame, .neuron text:not(:empty)")

    def collisions():
        return [pair for pair in itertools.combinations(boxes(marks), 2) if overlap(*pair)]

    page.locator(".neuron").first.wait_for()
    assert labels.count() <= 2
    assert collisions() == []
    page.keyboard.press("1")
    if screen != OLD:
        expect(labels).to_have_count(2 * 4 + 4 * 2 + 2)
    assert collisions() == []


def test_the_smallest_phone_shows_every_weight_of_the_homework(visit):
    page = visit("/lessons/backprop-homework", viewport={"width": 320, "height": 640})
    expect(page.locator(".weight-label.stacked")).to_have_count(8)


def test_a_count_has_whole_ticks_and_lines_are_named(visit):
    page = visit(link_to(experiment_of("latch"), 12))
    expect(page.locator("[data-figure=activity] .grid + text")).to_have_text(["0", "1"])
    page = visit(link_to(experiment_of("hebb"), 3))
    # The weights end at (1, −3.5, 4.5, 0.5), and are named from the top down.
    expect(page.locator(".line-name")).to_have_text(["x₃→o", "x₁→o", "x₄→o", "x₂→o"])
