"""A build from start to finish. It is made in a temporary folder and moved in only when whole."""

import tempfile
from pathlib import Path

from nbformat import NotebookNode

from lsq_helpers import data
from lsq_helpers.course.lessons import lessons_folder, read_notebook
from lsq_helpers.language import _
from lsq_helpers.publish.checker.writing import write_checker
from lsq_helpers.publish.content import documents
from lsq_helpers.publish.content.links import CREDITS_PAGE, Links
from lsq_helpers.publish.errors import BuildError
from lsq_helpers.publish.layout.assets import write_assets
from lsq_helpers.publish.layout.downloads import COURSE_DOWNLOAD, write_downloads
from lsq_helpers.publish.layout.lecture import lecture
from lsq_helpers.publish.layout.pages import write_pages
from lsq_helpers.publish.layout.slides import deck
from lsq_helpers.publish.output import Output
from lsq_helpers.publish.running.runs import run_lessons
from lsq_helpers.publish.sources import Source

_CREDITS = Path(data.__file__).parent / "files" / "README.md"


def publish(destination: Path, folder: Path | None, solutions: bool) -> None:
    """Do the work of `build`."""
    try:
        source = Source(folder or lessons_folder())
        output = Output(destination, source.folder)
        with tempfile.TemporaryDirectory(prefix="lsq-") as scratch:
            links = Links(source, Path(scratch, "site"), solutions)
            notebooks = {path: read_notebook(path) for path in source.lessons}
            # Better to hear of a file in the way before the lessons run than after.
            pages = [f"{name}.html" for name in ["index", *links.page_names.values()]]
            decks = [documents.deck_name(path, notebook) for path, notebook in notebooks.items()]
            output.require_free([*pages, *filter(None, decks)])
            _write_site(source, notebooks, links, solutions, Path(scratch))
            output.install(links.site)
    except OSError as error:
        message = _("A file could not be read or written. {error}")
        raise BuildError(message.format(error=error)) from None
    print(_("Done. Open {page} in a browser.").format(page=destination / "index.html"), flush=True)


def _write_site(
    source: Source,
    notebooks: dict[Path, NotebookNode],
    links: Links,
    solutions: bool,
    scratch: Path,
) -> None:
    others = [documents.markdown_page(path, links.page_names[path], links) for path in source.pages]
    others.append(documents.markdown_page(_CREDITS, CREDITS_PAGE, links))
    lessons: dict[Path, documents.Document] = {}

    def lay_out(path: Path) -> None:
        lesson = lessons[path] = documents.lesson(path, notebooks[path], links, solutions)
        if lesson.deck:
            links.add_file(lesson.deck, deck(lesson).encode())

    run_lessons(source, notebooks, when_ready=lay_out)
    print(_("Writing the pages..."), flush=True)
    in_order = [lessons[path] for path in notebooks]
    if short_course := lecture(in_order):
        links.add_file(short_course.deck, deck(short_course).encode())
    write_downloads(links.site, source.pages, solutions)
    offers = {"lecture": short_course, "course_download": solutions and COURSE_DOWNLOAD}
    ran = list(zip(in_order, notebooks.values(), strict=True))
    checker = write_checker(ran, source, links) if solutions else []
    write_pages(in_order, others, links.site, scratch, offers, checker)
    write_assets(links.site)
