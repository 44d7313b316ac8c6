"""The site's pages. Sphinx and its theme add the navigation, the search and the reference."""

import io
import itertools
from dataclasses import replace
from pathlib import Path
from typing import get_type_hints

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from lsq_helpers import fit, gradient_descent
from lsq_helpers.publish.content import markup
from lsq_helpers.publish.content.cells import Cell
from lsq_helpers.publish.content.documents import Document
from lsq_helpers.publish.content.links import HELPERS_PAGE
from lsq_helpers.publish.errors import warn
from lsq_helpers.publish.layout.search import SearchIndex
from lsq_helpers.publish.rendering import render


def write_pages(
    lessons: list[Document], others: list[Document], site: Path, scratch: Path, offers: dict
) -> None:
    """Write the index, which shows the `offers`, each document, the helpers and the search."""
    sources = scratch / "pages"
    sources.mkdir()
    search = SearchIndex()
    texts = {f"{page.name}.html": search.add(page.name, _page(page)) for page in lessons + others}
    texts["search.html"] = render("search.html")
    texts["index.html"] = render(
        "index.html", lessons=lessons, others=others, helpers=HELPERS_PAGE, **offers
    )
    results = [get_type_hints(function)["return"] for function in (fit, gradient_descent)]
    texts[f"{HELPERS_PAGE}.rst"] = render("helpers.rst", results=results)
    for name, text in texts.items():
        (sources / name).write_text(text, encoding="utf-8")
    warnings = io.StringIO()
    with patch_docutils(), docutils_namespace():
        Sphinx(
            sources,
            confdir=Path(__file__).parent,
            outdir=site,
            doctreedir=scratch / "doctrees",
            buildername="html",
            status=None,
            warning=warnings,
        ).build()
    for line in markup.without_colours(warnings.getvalue()).splitlines():
        warn(line)
    (site / ".buildinfo").unlink(missing_ok=True)
    search.add_built(site / f"{HELPERS_PAGE}.html")
    search.write(site)


def _page(document: Document) -> str:
    runs = itertools.groupby(_with_questions_boxed(document.cells), lambda cell: bool(cell.fold))
    page = render("page.html", runs=[list(cells) for folded, cells in runs])
    formats = render("formats.html", lesson=document) if document.download else ""
    return page.replace("</h1>", f"</h1>{formats}", 1)


def _with_questions_boxed(cells: list[Cell]) -> list[Cell]:
    """Move the text under a `####` heading into the cell that checks its answer.

    There it shares the answer's box, and stays out of the page's table of contents.
    """
    boxed = cells[:1]
    for cell in cells[1:]:
        before, heading, rest = boxed[-1].prose.rpartition("<h4>")
        if heading and cell.exercises and not boxed[-1].code:
            question = markup.parse(heading + rest)
            for title in question.select("h4"):
                title["id"] = markup.anchor(title.get_text())
            boxed[-1] = replace(boxed[-1], prose=before)
            cell = replace(cell, prose=str(question))
        boxed.append(cell)
    return boxed
