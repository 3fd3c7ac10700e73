"""The worked step, the table, the signal flow, the derivation and their exports."""

from playwright.sync_api import expect

from browsing import (
    AXE,
    PHONE,
    button,
    enter,
    expect_step,
    link_to,
    scrolls_sideways,
    serious_violations,
)
from experiments import EXAMPLES, xor

HOMEWORK = EXAMPLES["course-backprop-homework"]


def violations_in_working(page):
    page.evaluate(AXE.read_text())
    return [found["id"] for found in page.evaluate("axe.run('.panel-working')")["violations"]]


def test_the_default_working_fits_and_is_linked_with_the_diagram(visit):
    page = visit(link_to(xor(rate=2), 411))
    working = page.locator(".linked")
    expect(working.locator("[data-part=update]")).to_be_visible()
    page.evaluate("document.fonts.ready")
    assert working.evaluate("box => box.scrollHeight <= box.clientHeight")
    assert violations_in_working(page) == []
    lit_in_diagram = page.locator(".panel-network .lit")
    expect(lit_in_diagram).to_have_count(0)
    working.locator("[data-spot='1_0_1']").first.hover()
    expect(lit_in_diagram.first).to_be_attached()
    page.mouse.move(0, 0)
    page.locator(".panel-network svg [role=button]").last.focus()
    expect(working.locator(".lit").first).to_be_visible()


def test_phases_reveal_the_working_in_turn(visit):
    page = visit(link_to(xor()))
    page.get_by_label("Move by").select_option("phase")
    button(page, "Step").click()
    expect(page.locator("[data-part=error] .equation")).to_be_attached()
    expect(page.locator("[data-part=error] .equation")).to_be_hidden()
    button(page, "Step").click()
    expect(page.locator("[data-part=error] .equation")).to_be_visible()
    expect(page.locator("[data-part=backward] .equation")).to_be_hidden()


def test_a_row_of_the_table_goes_to_its_step(visit):
    page = visit(link_to(xor(), 1, working="table"))
    button(page, "Later steps").click()
    button(page, "Go to step 11").click()
    expect_step(page, 11)
    expect(page.locator(".steps .current th")).to_have_text("11")
    assert violations_in_working(page) == []


def test_the_derivation_unfolds_and_the_flow_has_numbers_on_a_phone(visit):
    page = visit(link_to(HOMEWORK, 1, working="derivation"), **PHONE)
    expect(page.locator(".derivation li")).to_have_count(3)
    button(page, "Next line").click()
    expect(page.locator(".derivation li")).to_have_count(4)
    button(page, "Show all").click()
    expect(page.locator(".katex-error")).to_have_count(0)
    assert not scrolls_sideways(page)
    button(page, "Signal flow").click()
    expect(page.locator(".flow")).to_contain_text("2.58e−6")
    assert not scrolls_sideways(page)


def test_a_range_of_steps_is_saved_and_printed(visit):
    page = visit(link_to(xor(), 2))
    button(page, "Export").click()
    button(page, "Worked solution…").click()
    enter(page.get_by_label("From step"), 1)
    enter(page.get_by_label("To step"), 3)
    with page.expect_download() as saved:
        button(page, "Markdown").click()
    assert saved.value.path().read_text("utf-8").count("\n## Step") == 3
    page.goto(page.get_by_role("link", name="Printable page").get_attribute("href"))
    expect(page.locator("article .flow")).to_have_count(3)
    expect(page.locator(".katex-error")).to_have_count(0)
    assert serious_violations(page) == []


def test_the_table_scrolls_to_the_step_on_screen(visit):
    page = visit("/lessons/perceptron-rule", viewport={"width": 1280, "height": 720})
    button(page, "Run it").nth(1).click()
    expect_step(page, 8)
    expect(page.locator(".steps .current")).to_be_in_viewport(ratio=0.95)
    button(page, "Restart").click()
    expect_step(page, 0)
    expect(page.locator(".steps tbody tr").first).to_be_in_viewport(ratio=0.95)


def test_the_flow_stands_empty_before_the_first_step_and_fills_a_large_panel(visit):
    page = visit(link_to(xor(), working="flow"))
    boxes, numbers = page.locator(".flow > g"), page.locator(".flow g g text")
    expect(boxes.first).to_be_visible()
    expect(numbers).to_have_count(0)
    page.keyboard.press("3")
    button(page, "Step").click()
    expect(numbers.first).to_be_visible()
    drawn, room = (page.locator(part).bounding_box() for part in (".flow > .back", ".linked"))
    assert drawn["width"] > 0.7 * room["width"]
