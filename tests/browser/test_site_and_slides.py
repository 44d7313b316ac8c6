"""The built pages and decks in a real browser: a small sample always, the whole course if slow.

They share one module so that parallel test runs build each site only once.
"""

import functools
import http.server
import os
import re
import threading
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from playwright.sync_api import expect

from lsq_helpers import publish
from lsq_helpers.course.lessons import lesson_paths, lessons_folder
from lsq_helpers.publish.content.documents import deck_name
from lsq_helpers.publish.content.markup import parse

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning:sphinx")

SAMPLE = [
    ("slide", "# 1. Lines & <slopes\n\nWhat is a zeugma?"),
    ("skip", ">>> import pandas as pd\nfrom lsq_helpers import plots\nplots.use_style()"),
    ("skip", ">>> from lsq_helpers.exercises import check"),
    ("slide", "## The slope $w$\n\n$$\\begin{aligned} y &= wx + b \\\\ &= 3 \\end{aligned}$$"),
    ("notes", "Say that $\\hat y = \\frac{a}{b}$ aloud."),
    ("fragment", "$$\\begin{bmatrix} 1 & 2 \\end{bmatrix}" + " + x_1" * 14 + "$$"),
    ("slide", "Move the line."),
    (
        "-",
        ">>> def draw(ax, w=1, b=0):\n    plots.line(ax, w, b)\n    ax.axis([0, 3, 0, 9])"
        "\nplots.explore(draw, w=[0, 1, 2], b=[0, 1])",
    ),
    ("slide", "- A list that sits beside its figure\n" * 6),
    ("fragment", ">>> plots.points(plots.axes('Dots'), [1, 2], [3, 4]);"),
    ("slide", ">>> pd.DataFrame({'price': ['$1 or $2'] * 3, 'size' * 12: 1})  # " + "long " * 6),
    ("slide", "#### Question: where?\n\nSee [the second lesson](02%20plain.ipynb#A-heading)."),
    ("-", ">>> check('elimination_by_hand', ...)"),
    ("reveal", "<details><summary>Open</summary>\n\nThe answer is a pangolin.\n\n</details>"),
]
PLAIN = [(None, "## A heading\n\n" + f"{'Words and more words. ' * 12}\n\n" * 8)]


def on_sample_and_course(sample, course):
    slow = [pytest.param("course", name, marks=pytest.mark.slow) for name in course]
    return pytest.mark.parametrize("site, name", [("sample", name) for name in sample] + slow)


LESSONS = [path.stem for path in lesson_paths()]
OTHERS = ["index", "helpers", "data-credits"]
PAGES = (
    ["01_lines", *OTHERS],
    [*LESSONS, *(path.stem for path in lessons_folder().glob("*.md")), "index"],
)
COURSE_DECKS = [deck_name(path, nbformat.read(path, 4)) for path in lesson_paths()]
DECKS = (
    ["slides/01_lines", "slides/02 plain"],
    [name.removesuffix(".html") for name in COURSE_DECKS if name],
)
DECK = "slides/01_lines"


def write_notebook(path, cells):
    notebook = nbformat.v4.new_notebook()
    for kind, source in cells:
        metadata = {"slideshow": {"slide_type": kind}} if kind else {}
        if kind == "reveal":
            metadata = {"slideshow": {"slide_type": "-"}, "tags": ["reveal"]}
        if "plots.explore" in source:
            metadata["tags"] = ["drawing"]
        metadata["lsq"] = {"alt": "A picture"} | ({"minutes": 2} if kind == "slide" else {})
        new = nbformat.v4.new_code_cell if source[:4] == ">>> " else nbformat.v4.new_markdown_cell
        notebook.cells.append(new(source.removeprefix(">>> "), metadata=metadata))
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    """Return the folder of the sample or of the course, building it when first asked."""

    @functools.cache
    def build(which):
        root, source = tmp_path_factory.mktemp(which), None
        if which == "sample":
            source = tmp_path_factory.mktemp("lessons")
            write_notebook(source / "01_lines.ipynb", SAMPLE)
            write_notebook(source / "02 plain.ipynb", PLAIN)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("LSQ_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
            publish.build(root / "sub path", source)
        return root / "sub path"

    return build


@pytest.fixture
def visit(browser, built):
    """Open a page. The test then fails on any console error or request from outside the site."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(60_000)
    faults, roots = [], []
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))

    def allow_only_the_site(route):
        if route.request.url.startswith(tuple(roots)):
            return route.continue_()
        faults.append(f"Outside request: {route.request.url}")
        route.abort()

    context.route("**/*", allow_only_the_site)

    def visit(name, site="sample", suffix="", root=None):
        roots.append(root or built(site).as_uri())
        page = context.new_page()
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.goto(f"{roots[-1]}/{quote(name)}.html{suffix}")
        page.wait_for_selector("html[data-ready]", state="attached")
        return page

    yield visit
    context.close()
    assert faults == []


def file_at(url):
    return Path(url2pathname(urlsplit(url).path))


def read(path):
    return parse(path.read_text(encoding="utf-8"))


@functools.cache
def ids_in(path):
    return {tag["id"] for tag in read(path).select("[id]")}


def assert_sound(page):
    """Check a page's or a deck's pictures, first load, links and mathematics."""
    page.evaluate("Promise.all([...document.images].map(i => (i.loading = 'eager', i.decode())))")
    assert 0 < sum(file_at(url).stat().st_size for url in set(page.requested)) < 3_000_000
    assert page.locator("figure img:not([alt]), figure img[alt='']").count() == 0
    for url in page.evaluate("[...document.querySelectorAll('a[href]')].map(a => a.href)"):
        if url.startswith("file:"):
            assert file_at(url).is_file(), url
            fragment = unquote(urlsplit(url).fragment)
            assert not fragment or fragment in ids_in(file_at(url)), url
    assert page.locator("mjx-merror, merror").all_text_contents() == []
    prose = page.evaluate("""() => {
        const copy = document.body.cloneNode(true);
        const exempt = copy.querySelectorAll("script, style, pre, code, .dataframe, math");
        exempt.forEach(element => element.remove());
        return copy.textContent;
    }""")
    assert re.findall(r"\\[a-zA-Z(\[].*|\$\$.*|\$[a-zA-Z].*\$", prose) == []


def assert_sliders_change_their_pictures(page, explorers):
    for explorer in explorers.all():
        image = explorer.locator("img")
        for slider in explorer.locator("input").all():
            start, seen = slider.input_value(), {image.get_attribute("src").split("/")[-1]}
            for key in ("Home", "ArrowRight", "End"):
                slider.press(key)
                image.evaluate("image => image.decode()")
                seen.add(image.get_attribute("src").split("/")[-1])
            # Frames are named by their contents, so another name is another picture.
            assert len(seen) > 1, f"{slider.get_attribute('aria-label')} does nothing: {page.url}"
            slider.fill(start)


def serious_faults(page):
    if not (axe := os.environ.get("LSQ_AXE")):
        stop = pytest.fail if os.environ.get("LSQ_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("Set LSQ_AXE to the path of axe.min.js, from npm's axe-core.")
    page.evaluate(Path(axe).read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach(box => box.open = true)")


def narrow(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


# The site


@pytest.mark.slow
def test_the_course_builds_with_no_warning_and_then_with_no_solutions(
    tmp_path, tmp_path_factory, monkeypatch, capsys
):
    monkeypatch.setenv("LSQ_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    publish.build(tmp_path)
    pages = sorted(tmp_path.rglob("*.html"))
    solutions = {
        box.select("p")[0].get_text() for path in pages for box in read(path).select(".solution")
    }
    assert len(solutions) >= 3 * len(LESSONS)
    publish.build(tmp_path, solutions=False)
    assert capsys.readouterr().err == ""
    for path in pages:
        assert not solutions & {paragraph.get_text() for paragraph in read(path).select("p")}


@on_sample_and_course(*PAGES)
def test_a_page_is_sound_and_fits_a_phone(visit, site, name):
    page = visit(name, site)
    assert_sound(page)
    unfold(page)
    assert_sliders_change_their_pictures(page, page.locator(".explorer"))
    narrow(page)
    assert page.evaluate("document.querySelector('article').scrollWidth") <= 375
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@on_sample_and_course(*PAGES)
def test_a_page_is_accessible_wide_and_light_or_narrow_and_dark(visit, site, name):
    page = visit(name, site)
    unfold(page)
    assert serious_faults(page) == []
    page.add_style_tag(content="* { transition: none !important }")
    page.emulate_media(color_scheme="dark")
    narrow(page)
    assert serious_faults(page) == []


def test_frames_load_only_when_needed_and_match_their_labels(visit):
    page = visit("01_lines")
    explorer = page.locator(".explorer")
    frames = explorer.get_attribute("data-frames").split()
    explorer.scroll_into_view_if_needed()
    explorer.locator("img").evaluate("image => image.decode()")
    assert sum(url.endswith(tuple(frames)) for url in page.requested) == 1
    page.get_by_role("slider", name="w").press("End")
    page.get_by_role("slider", name="b").press("ArrowRight")
    assert explorer.locator(".value").all_text_contents() == ["2", "1"]
    assert explorer.locator("img").get_attribute("src").endswith(frames[5])


def test_search_works_from_disk(visit):
    page = visit("index")
    page.get_by_placeholder("Search").fill("zeugma")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="1. Lines & <slopes").click()
    expect(page.locator("article .highlighted")).to_have_text("zeugma", timeout=60_000)


def test_the_site_works_under_a_sub_path_of_a_static_host(visit, built):
    handler = functools.partial(
        http.server.SimpleHTTPRequestHandler, directory=built("sample").parent
    )
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page = visit("index", root=f"http://127.0.0.1:{server.server_port}/sub%20path")
            page.locator(".next-page").click()
            page.wait_for_selector("html[data-ready]", state="attached")
            page.context.grant_permissions(["clipboard-read", "clipboard-write"])
            page.locator(".copybtn").first.click()
            assert page.evaluate("navigator.clipboard.readText()").startswith("import pandas")
            page.get_by_role("link", name="Slides").click()
            expect(page.locator(".present h1")).to_be_visible(timeout=60_000)
        finally:
            server.shutdown()


def test_a_handout_has_the_whole_lesson_and_no_controls_or_solutions(visit):
    page = visit("01_lines")
    answer = page.get_by_text("pangolin")
    expect(answer).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(answer).to_be_visible()
    assert page.locator("input, button, nav, aside, summary").filter(visible=True).count() == 0
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(answer).to_be_hidden()


# The slides

MEASURE_SLIDE = """() => {
    const frame = document.querySelector('.present .frame'), body = frame.querySelector('.body');
    const boxes = [...body.querySelectorAll('.block, table, mjx-math, pre span, img, input')];
    const room = frame.getBoundingClientRect();
    const heading = frame.querySelector('h1, h2').getBoundingClientRect();
    const sticksOut = box => box.width > 0 &&
        (box.left < room.left || box.right > room.right ||
         box.top < heading.bottom - 1 || box.bottom > room.bottom - 30);
    return {
        size: [room.width, room.height],
        overflows: boxes.some(box => sticksOut(box.getBoundingClientRect())) ||
            [...body.querySelectorAll('pre')].some(pre => pre.scrollWidth > pre.clientWidth + 1),
        type: parseFloat(getComputedStyle(body).fontSize),
    };
}"""


@on_sample_and_course(*DECKS)
def test_a_deck_is_sound_and_every_slide_fits_and_prints_once(visit, site, name):
    page = visit(name, site)
    assert_sound(page)
    count = page.locator(".frame").count()
    for index in range(count):
        page.evaluate("index => Reveal.slide(index, 0, 99)", index)
        slide = page.evaluate(MEASURE_SLIDE)
        assert slide["size"] == [1280, 720]
        assert not slide["overflows"] and slide["type"] >= 22, f"slide {index + 1}: {slide}"
        assert_sliders_change_their_pictures(page, page.locator(".present .explorer"))
    assert pages_in(page.pdf(prefer_css_page_size=True)) == count


@on_sample_and_course(*DECKS)
def test_a_deck_is_accessible(visit, site, name):
    page = visit(name, site)
    assert serious_faults(page) == []
    page = visit(name, site, "?print-pdf")  # This shows axe every slide and fragment at once.
    assert serious_faults(page) == []


@pytest.mark.parametrize("suffix", ["", "?print-pdf"])
def test_a_printed_deck_has_its_fragments_and_pictures(visit, suffix):
    page = visit(DECK, suffix=suffix)
    pdf = page.pdf(prefer_css_page_size=True)
    assert (pages_in(pdf), pdf.count(b"/Subtype /Image")) == (6, 2)
    page.emulate_media(media="print")
    expect(page.get_by_text("pangolin")).to_be_visible()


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


def test_the_speaker_view_works_from_disk_with_timing_mathematics_and_sliders(visit):
    page = visit(DECK, suffix="#/2")
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("2 min, ending at 4 of 12 min", timeout=60_000)
    expect(notes.locator("math mfrac")).to_be_visible()
    current = popup.value.frame_locator("#current-slide iframe")
    expect(current.locator(".present h2")).to_contain_text("The slope", timeout=60_000)
    page.evaluate("Reveal.slide(2)")
    current.locator(".present input").first.press("End")
    expect(page.locator(".present .value").first).to_have_text("2")
