"""The transfer function, competition, design and hidden space tabs."""

import pytest
from playwright.sync_api import expect

from browsing import (
    DESKTOP,
    PHONE,
    button,
    enter,
    expect_step,
    link_to,
    scrolls_sideways,
    serious_violations,
)
from experiments import layered
from lesson_files import experiment_of

VIEWS = {
    "transfer": ("probabilistic-unit", "network"),
    "competition": ("winner-take-all", "plane"),
    "hidden-space": ("hidden-space", "plane"),
    "design": ("four-classes", "working"),
}


def network_of(page, api):
    return api.get(f"/sessions/{page.session_ids[-1]}").json()["experiment"]["network"]


def add_point(page, text):
    enter(page.get_by_label("Add a test point"), text)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("tab", VIEWS)
def test_each_view_is_accessible_and_fits(visit, tab, screen):
    lesson, panel = VIEWS[tab]
    page = visit(link_to(experiment_of(lesson), 1, **{"network": "transfer", panel: tab}), **screen)
    expect(page.locator(f"[data-figure={tab}] .axes")).to_be_visible()
    assert page.locator(f"[data-figure={tab}]").bounding_box()["height"] > 200
    assert not scrolls_sideways(page)
    assert serious_violations(page) == []


def test_the_step_is_marked_and_the_curve_can_be_read(visit):
    page = visit(link_to(experiment_of("transfer-functions", 1), 5, network="transfer"))
    button(page, "Step").click()
    expect(page.get_by_test_id("marked")).to_contain_text("net = 2 · o = 0.7616 · f′ = 0.2100")
    expect(page.locator(".transfer-plot")).to_contain_text("tanh(u)")
    page.locator(".transfer-plot .catcher").hover()
    expect(page.locator(".transfer-plot .read-out")).to_have_text("net = 0 · f = 0 · f′ = 0.5")


def test_another_function_is_a_preview_until_it_is_adopted(visit, api):
    page = visit(link_to(experiment_of("transfer-functions"), 3, network="transfer"))
    pictures = page.locator(".transfer-gallery button")
    expect(pictures).to_have_count(12)
    for picture in pictures.all()[::-1]:
        picture.click()
        expect(picture).to_have_attribute("aria-pressed", "true")
    pictures.nth(6).click()
    page.get_by_role("slider", name="Temperature T").press("End")
    assert network_of(page, api)["layers"][0]["transfer"] == "sigmoid"
    button(page, "Use in the network").click()
    expect_step(page, 0)
    layer = network_of(page, api)["layers"][0]
    assert (layer["transfer"], layer["scale"]) == ("stochastic", 10)


def test_the_winner_turns_on_the_unit_circle(visit):
    page = visit(link_to(experiment_of("winner-take-all"), 6))
    button(page, "Step").click()
    expect(page.get_by_test_id("contest")).to_have_text(
        "W₂ wins, and turns from 180.0° to −130.0°."
    )
    expect(page.locator(".rival.lit")).to_have_text("W₂")


def test_the_neighbourhood_shrinks(visit):
    glowing = []
    for step, radius in ((1, "4.00"), (6000, "0.50")):
        page = visit(link_to(experiment_of("self-organising-map"), step))
        expect(page.get_by_test_id("contest")).to_contain_text(f"σ = {radius}")
        assert page.locator(".strands").get_attribute("d").count("M") == 20
        glowing.append(page.locator(".glow").get_attribute("d").count("M"))
    assert glowing[0] > 50
    assert glowing[1] <= 5


def test_a_design_is_checked_and_predictions_are_marked(visit):
    page = visit(link_to(experiment_of("design-a-line"), working="design"))
    check, sheet = page.get_by_test_id("design-check"), page.locator(".design-sheet")
    expect(check).to_have_text("3 of 4 samples right")
    add_point(page, "（0，1）")
    verdict = sheet.locator(".verdict")
    expect(verdict).to_have_text("")
    button(sheet, "−1").click()
    expect(verdict).to_have_text("✗ No net = 1.5 → +1")
    enter(sheet.get_by_label("x₂→o"), 0)
    expect(check).to_have_text("✓ All 4 samples are right")
    expect(verdict).to_have_text("✓ Yes net = −0.5 → −1")
    add_point(page, "1, two")
    expect(sheet.get_by_role("alert")).to_contain_text("one number for each input")


def test_a_far_test_point_is_brought_into_view(visit):
    page = visit(link_to(experiment_of("design-a-line"), working="design"))
    add_point(page, "40, 0")
    expect(page.locator("[data-figure=design] .axes")).to_contain_text("20")
    button(page, "Remove A").click()
    expect(page.locator("[data-figure=design] .axes")).not_to_contain_text("20")


def test_drawn_pieces_become_lines_ands_and_an_or(visit, api):
    page = visit(link_to(experiment_of("design-a-line"), working="design"))
    button(page, "Draw regions").click()
    board = page.locator(".board")
    side = board.bounding_box()["width"]
    # A box round each of the two samples on the left.
    for top in (0.05, 0.65):
        for x, y in ((0.03, top), (0.35, top), (0.35, top + 0.3), (0.03, top + 0.3)):
            board.click(position={"x": x * side, "y": y * side})
        button(page, "Next piece").click()
    button(page, "Build the network").click()
    expect(page.get_by_test_id("design-check")).to_have_text("✓ All 4 samples are right")
    assert [layer["size"] for layer in network_of(page, api)["layers"]] == [8, 2, 1]


def test_a_region_is_drawn_by_keyboard(visit, api):
    page = visit(link_to(experiment_of("or"), working="design"))
    button(page, "Draw regions").press("Enter")
    cursor = page.locator("[data-figure=design]").get_by_role("application")
    # From the middle, in steps of 0.05: (0.5, 0.5), (0.7, 0.5) and (0.7, 0.7).
    for key in ("Enter", *["ArrowRight"] * 4, "Enter", *["ArrowUp"] * 4, "Enter"):
        cursor.press(key)
    button(page, "Build the network").press("Enter")
    expect(page.get_by_test_id("design-check")).to_have_text("1 of 4 samples right")
    points = {"point": ["0.65,0.55", "0.55,0.65", "0.75,0.55", "0.65,0.45"]}
    replies = api.get(f"/sessions/{page.session_ids[-1]}/responses", params=points).json()["points"]
    assert [reply["outputs"][-1] for reply in replies] == [[1], [0], [0], [0]]


def test_the_hidden_space_follows_the_run(visit):
    page = visit(link_to(experiment_of("hidden-space"), plane="hidden-space"))
    label = page.locator("[data-figure=hidden-space] text", has_text="x = (1, 0)")
    before = label.get_attribute("x")
    button(page, "Play").click()
    expect(label).not_to_have_attribute("x", before)


def test_a_wider_hidden_layer_is_called_a_projection(visit):
    page = visit(link_to(layered((3, "tanh"), (1, "sigmoid")), plane="hidden-space"))
    panel = page.locator(".panel-plane")
    expect(panel).to_contain_text("A projection from 3 neurons")
    panel.get_by_label("Vertical axis").select_option(label="y₃")
    expect(panel.locator(".axes .name")).to_have_text(["y₁", "y₃"])


def test_a_lesson_supplies_test_points(visit):
    page = visit("/lessons/design-a-line")
    expect(page.locator(".quiz li > :first-child")).to_have_text(
        ["A (−2, 0)", "B (1, 1)", "C (0, 1)", "D (−1, −2)"]
    )


def test_running_a_prompt_ends_a_preview(visit):
    page = visit("/lessons/transfer-functions")
    page.locator(".transfer-gallery button").first.click()
    button(page, "Run it").first.click()
    expect(page.get_by_test_id("marked")).to_contain_text("f′ = 0.0177")
