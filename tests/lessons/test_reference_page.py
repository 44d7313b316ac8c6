import re

import nbformat

from lsq_helpers.course.lessons import lesson_paths, lessons_folder

PAGE = (lessons_folder() / "reference.md").read_text(encoding="utf-8")


def anchors(path):
    cells = nbformat.read(path, as_version=4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return [heading.replace(" ", "-") for heading in re.findall(r"^#+ (.*)", prose, re.MULTILINE)]


def test_every_link_leads_to_a_heading_and_every_lesson_is_linked():
    headings = {path.name: anchors(path) for path in lesson_paths()}
    links = re.findall(r"\]\(([^#)]+)#([^)]+)\)", PAGE)
    assert [link for link in links if link[1] not in headings[link[0]]] == []
    assert {lesson for lesson, _ in links} == {name for name in headings if name[0].isdigit()}
