"""Presenting a deck."""

from playwright.sync_api import expect

DECK = "slides/01_lines"


def test_a_figure_goes_below_a_short_text_and_beside_a_long_one(visit):
    page = visit(DECK)
    layouts = page.locator(".body:has(.figures)").evaluate_all(
        "all => all.map(b => b.dataset.layout)"
    )
    assert layouts == ["stacked", "beside"]


def test_a_derivation_appears_a_step_at_a_time(visit):
    page = visit(DECK, suffix="#/2")
    step = page.locator(".present .fragment")
    expect(step).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(step).to_be_visible()


def test_an_answer_appears_on_a_key_press(visit):
    page = visit(DECK, suffix="#/6")
    answer = page.locator(".present").get_by_text("pangolin")
    expect(answer).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(answer).to_be_visible()


def test_arrows_move_a_focused_slider_and_a_remote_still_moves_the_deck(visit):
    page = visit(DECK, suffix="#/3")
    slider = page.locator(".present input").first
    slider.press("ArrowRight")
    assert (slider.input_value(), page.evaluate("Reveal.getIndices().h")) == ("2", 2)
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == 3
    assert page.locator(".explorer input").first.input_value() == "2"


def test_after_a_slider_is_dragged_arrows_move_the_deck(visit):
    page = visit(DECK, suffix="#/3")
    slider = page.locator(".present input").first
    slider.click(position={"x": 3, "y": 20})
    expect(slider).not_to_be_focused()
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == 3
    assert page.locator(".explorer input").first.input_value() == "0"


def test_o_lists_the_sections_to_jump_to(visit):
    page = visit(DECK, suffix="#/2")
    page.keyboard.press("o")
    expect(page.get_by_role("dialog").get_by_role("button")).to_contain_text(
        ["Lines", "The slope", "Sliders"]
    )
    page.keyboard.press("ArrowDown")
    assert page.evaluate("Reveal.getIndices().h") == 1
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".present h2")).to_have_text("Sliders")
