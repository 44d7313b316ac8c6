"""The 90-minute deck, against the lessons that it draws on."""

import pytest

from lsq_helpers.course.lessons import lessons_folder, read_notebook
from lsq_helpers.publish.content.cells import Cell, slide_type
from lsq_helpers.publish.content.documents import Document
from lsq_helpers.publish.content.markup import markdown, parse
from lsq_helpers.publish.layout.lecture import PLAN, lecture
from lsq_helpers.publish.layout.slides import deck


@pytest.fixture
def lessons():
    """The lessons' cells, with their ids and text but not run."""

    def cell(source):
        prose = str(markdown(source.source if source.cell_type == "markdown" else source.id))
        return Cell(slide_type(source), source.metadata.get("tags", []), prose=prose, id=source.id)

    notebooks = {name: read_notebook(lessons_folder() / f"{name}.ipynb") for name, part in PLAN}
    return [Document(name, list(map(cell, notebooks[name].cells))) for name in notebooks]


def test_every_cell_in_the_plan_is_still_there_even_with_no_solutions(lessons):
    for lesson, extracts in zip(lessons, PLAN.values(), strict=True):
        wanted = {name for extract in extracts for name in extract.ids.split()}
        there = {cell.id for cell in lesson.cells if "reveal" not in cell.tags}
        assert wanted - there == set(), f"Mend {lesson.name} or the plan in layout/lecture.py."


def test_it_takes_90_minutes_with_a_titled_slide_for_each_extract(lessons):
    slides = parse(deck(lecture(lessons))).select("section")
    assert sum(int(slide["data-timing"]) for slide in slides) == 90 * 60
    titles = [extract.title for extracts in PLAN.values() for extract in extracts]
    assert [slide.h2.get_text() for slide in slides[1:]] == [*titles, "Recap"]


def test_lessons_that_lack_a_cell_have_no_lecture(lessons):
    assert lecture(lessons[1:]) is None
    lessons[0].cells = [cell for cell in lessons[0].cells if cell.id != "model"]
    assert lecture(lessons) is None
