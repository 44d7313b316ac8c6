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
from lsq_helpers.publish.content.forms import with_radio_buttons
from lsq_helpers.publish.content.links import HELPERS_PAGE
from lsq_helpers.publish.errors import warn
from lsq_helpers.publish.layout.opening_picture import opening_picture
from lsq_helpers.publish.layout.search import SearchIndex
from lsq_helpers.publish.rendering import render


def write_pages(
    lessons: list[Document],
    others: list[Document],
    site: Path,
    scratch: Path,
    offers: dict,
    checker: list[str],
) -> None:
    """Write the index, which shows the `offers`, each document, the helpers and the search.

    `checker` lists the scripts and styles in _static/ that make exercises live, if there are any.
    """
    sources = scratch / "pages"
    sources.mkdir()
    search, live = SearchIndex(), bool(checker)
    texts = {
        f"{page.name}.html": search.add(page.name, _page(page, live)) for page in lessons + others
    }
    texts["search.html"] = render("search.html")
    texts["index.html"] = render(
        "index.html",
        lessons=lessons,
        others=others,
        helpers=HELPERS_PAGE,
        live=live,
        picture=opening_picture(),
        **offers,
    )
    results = [get_type_hints(function)["return"] for function in (fit, gradient_descent)]
    texts[f"{HELPERS_PAGE}.rst"] = render("helpers.rst", results=results)
    for name, text in texts.items():
        (sources / name).write_text(text, encoding="utf-8")
    warnings = io.StringIO()
    with patch_docutils(), docutils_namespace():
        sphinx = Sphinx(
            sources,
            confdir=Path(__file__).parent,
            outdir=site,
            doctreedir=scratch / "doctrees",
            buildername="html",
            status=None,
            warning=warnings,
        )
        for name in ["front.css", *checker]:
            if name.endswith(".css"):
                sphinx.add_css_file(name, priority=900)
            else:
                sphinx.add_js_file(name, priority=900, loading_method="defer")
        sphinx.build()
    for line in markup.without_colours(warnings.getvalue()).splitlines():
        warn(line)
    (site / ".buildinfo").unlink(missing_ok=True)
    search.add_built(site / f"{HELPERS_PAGE}.html")
    search.write(site)


def _page(document: Document, live: bool) -> str:
    cells = _with_questions_boxed(document.cells)
    runs = itertools.groupby(_with_forms(cells) if live else cells, lambda cell: bool(cell.fold))
    page = render("page.html", runs=[list(run) for folded, run in runs], lesson=document, live=live)
    formats = render("formats.html", lesson=document) if document.download else ""
    return page.replace("</h1>", f"</h1>{formats}", 1)


def _with_forms(cells: list[Cell]) -> list[Cell]:
    """Give each form a cell of its own, and make the options of a choice into radio buttons."""
    result = []
    for cell in cells:
        helps = iter(cell.exercises)
        for form in cell.forms:
            prose = cell.prose if form is cell.forms[0] else ""
            if form.kind == "choice":
                prose = with_radio_buttons(prose, form)
            own = [] if form.kind in ("progress", "review") else list(itertools.islice(helps, 1))
            result.append(replace(cell, prose=prose, forms=[form], exercises=own))
        if not cell.forms:
            result.append(cell)
    return result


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
