from lsq_helpers.publish.content.cells import Cell, Exercise
from lsq_helpers.publish.content.documents import Document
from lsq_helpers.publish.content.markup import markdown, parse
from lsq_helpers.publish.layout.slides import deck

FIGURE = '<figure><img src="media/a.webp" alt="A"></figure>'


def text(kind, source, **fields):
    return Cell(kind, prose=str(markdown(source)), **fields)


def slides(*cells):
    """Return the slides that follow the title's."""
    lesson = Document("a", [text("slide", "# Title"), *cells])
    return parse(deck(lesson)).select("section")[1:]


def steps(slide):
    return [
        (block.get_text().strip(), block.get("data-fragment-index"))
        for block in slide.select(".block")
    ]


def test_a_plain_cell_joins_the_slide_or_fragment_before_it_even_after_notes():
    (slide,) = slides(
        text("slide", "a"),
        text("notes", "spoken"),
        text("-", "b"),
        text("fragment", "c"),
        text("notes", "also spoken"),
        text("skip", "left out"),
        text("-", "d"),
    )
    assert steps(slide) == [("a", None), ("b", None), ("c", "1"), ("d", "1")]
    assert slide.aside.get_text().split() == ["spoken", "also", "spoken"]


def test_an_answer_waits_for_a_key_press():
    answer = [text("-", words, fold="Open") for words in ("yes", "because")]
    (slide,) = slides(text("slide", "well?"), *answer)
    assert steps(slide) == [("well?", None), ("yes", "1"), ("because", "1")]


def test_a_question_ends_with_its_answer_unless_the_lesson_shows_one():
    solved = Exercise([], str(markdown('```python\nvote = "b"\n```\n\nSix.')))
    question = [text("slide", "well?"), Cell("skip", code="x", exercises=[solved])]
    plain, revealed = slides(*question, *question, text("-", "yes", fold="Open"))
    assert steps(plain) == [("well?", None), ("Answer: b\nSix.", "1")]
    assert steps(revealed) == [("well?", None), ("yes", "1")]


def test_an_answer_shows_what_it_prints_beside_its_picture():
    (slide,) = slides(Cell("slide", code="code", outputs=["out"], figures=[FIGURE], fold="Open"))
    assert (steps(slide), len(slide.select("img"))) == ([("out", None)], 1)


def test_only_a_picture_with_no_words_is_captioned():
    picture = {"code": "code", "figures": [FIGURE], "alt": "a <b> c"}
    alone, told = slides(Cell("slide", **picture), text("slide", "Look."), Cell("-", **picture))
    assert (steps(alone), steps(told)) == ([("a <b> c", None)], [("Look.", None)])


def test_the_notes_before_an_explorer_go_to_its_slide():
    explorer = Cell("slide", code="code", figures=['<figure class="explorer"></figure>'])
    found = slides(text("slide", "a"), text("notes", "Say a."), text("notes", "Drag."), explorer)
    assert [slide.aside.get_text().strip() for slide in found] == ["Say a.", "Drag."]


def test_a_question_leaves_a_slide_that_is_half_full():
    question = text("fragment", "#### Question: why?")
    assert len(slides(text("slide", "word " * 40), question)) == 1
    assert slides(text("slide", "word " * 140), question)[1].h2.get_text() == "Question: why?"


def test_a_slide_with_no_heading_shows_its_section():
    found = slides(text("slide", "## One"), text("slide", "### Part"), text("slide", "a"))
    assert [slide.h2.get_text() for slide in found] == ["One", "Part", "One"]


def test_where_questions_have_headings_a_slide_shows_its_topic_and_not_its_sitting():
    cells = [text("skip", "## Sitting 1"), text("skip", "### Topic")]
    found = slides(*cells, text("slide", "#### Question: why?"), text("slide", "a"))
    assert [slide.h2.get_text() for slide in found] == ["Question: why?", "Topic"]


def test_figures_and_output_only_cells_hide_their_code():
    figure, output, both = slides(
        Cell("slide", code="code", figures=[FIGURE]),
        Cell("slide", ["output-only"], code="code", outputs=["out"]),
        Cell("slide", code="code", outputs=["out"]),
    )
    assert (steps(figure), figure.img["src"]) == ([], "../media/a.webp")
    assert (steps(output), steps(both)) == ([("out", None)], [("codeout", None)])


def test_a_long_printout_keeps_its_ends():
    numbers = "\n".join(map(str, range(100)))
    (slide,) = slides(Cell("slide", outputs=[f'<div class="output"><pre>{numbers}</pre></div>']))
    assert slide.pre.get_text().split() == [*"012345", "...", "97", "98", "99"]


def test_notes_give_the_timing_the_reminder_and_the_solution():
    _, second = slides(
        text("slide", "a", minutes=2),
        text("slide", "### Exercise", minutes=1.5, note="Take a vote."),
        Cell("skip", code="stub", exercises=[Exercise(["Add."], "Six.")]),
        text("skip", "### An exercise for home"),
        Cell("skip", code="stub", exercises=[Exercise([], "Seven.")]),
    )
    notes = " ".join(second.aside.get_text(" ").split())
    assert notes == "1.5 min , ending at 3.5 of 3.5 min Take a vote. Hint 1 Add. Solution Six."
    assert second["data-timing"] == "90"


def test_cells_with_no_slide_type_are_shared_out():
    paragraphs = "\n\n".join(["word " * 40] * 9)
    figure = Cell(code="code", figures=[FIGURE])
    found = slides(text(None, f"## One\n\n{paragraphs}"), text(None, "## Two"), figure, figure)
    assert [slide.h2.get_text() for slide in found] == ["One"] * 3 + ["Two"] * 2
    assert [len(slide.select(".block, img")) for slide in found] == [3, 3, 3, 1, 1]
