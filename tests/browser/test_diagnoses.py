from playwright.sync_api import expect

from browsing import button, expect_step, link_to, serious_violations, timeline
from experiments import layered

WHY = "Why isn’t it learning?"


def test_the_remedy_is_one_click_and_can_be_undone(visit):
    page = visit(link_to(layered((1, "step"), rule="perceptron"), 400))
    button(page, WHY).click()
    expect(page.get_by_role("dialog")).to_contain_text("No line separates the classes")
    assert serious_violations(page) == []
    button(page, "Apply").click()
    expect_step(page, 0)
    expect(page.get_by_label("Rule")).to_have_value("backprop")
    expect(button(page, WHY)).to_have_count(0)
    button(page, "Undo").click()
    expect_step(page, 400)
    expect(button(page, WHY)).to_be_visible()


def test_a_stalled_run_is_flagged_while_it_plays_and_nothing_moves(visit):
    page = visit(link_to(layered((1, "sigmoid"), rule="delta", stop={"epochs": 10**7})))
    page.get_by_label("Speed").select_option("2000")
    before = timeline(page).bounding_box()
    button(page, "Play").click()
    expect(button(page, WHY)).to_be_visible()
    expect(button(page, "Pause")).to_be_visible()
    assert timeline(page).bounding_box() == before
