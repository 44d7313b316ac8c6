"""A short pass in Firefox, from disk. Playwright drives only its own build, so Marionette does."""

import os
import shutil
import socket

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return tmp_path_factory.mktemp("saved")


@pytest.fixture(scope="module")
def firefox(saved):
    stop = pytest.fail if os.environ.get("LSQ_REQUIRE_BROWSER") == "1" else pytest.skip
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        stop("Put firefox-esr or firefox on PATH.")
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        stop("Install the firefox extra.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(saved)}
    log = str(saved / "firefox.log")
    driver = Marionette(bin=program, port=port, headless=True, prefs=prefs, gecko_log=log)
    driver.start_session()
    driver.timeout.implicit = 120
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()


@pytest.fixture
def find(firefox, built):
    """Open the sample's first lesson, and return a function that waits for an element."""
    firefox.navigate((built("sample") / "01_lines.html").as_uri())
    firefox.find_element("css selector", "html[data-ready]")
    return lambda selector: firefox.find_element("css selector", selector)


def test_an_answer_is_checked(find, firefox, built):
    firefox.navigate((built("live") / "live.html").as_uri())
    find("#mse_by_hand .boxes input").send_keys("18/4\ue007")  # Enter.
    assert "Correct" in find("#mse_by_hand[data-status] [role=status]").text


def test_a_slider_changes_its_picture(find):
    before = find(".explorer img").get_property("src")
    find(".explorer input").send_keys("\ue010")  # End.
    assert find(".explorer .value").text == "2"
    assert find(".explorer img").get_property("src") != before


def test_a_link_lands_on_its_heading(find, firefox):
    find("a[href$='#a-heading']").click()
    heading = find("html[data-ready] #a-heading h2")
    top = firefox.execute_script("return arguments[0].getBoundingClientRect().top", [heading])
    assert 0 <= top < 100


def test_a_notebook_is_saved(find, firefox, saved):
    from marionette_driver import Wait

    find(".formats a[download]").click()
    notebook = saved / "01_lines.ipynb"
    Wait(firefox, 60).until(lambda driver: notebook.exists() and notebook.stat().st_size)
    assert "zeugma" in notebook.read_text(encoding="utf-8")


def test_search_gives_an_excerpt(find):
    find(".sidebar-search").send_keys("zeugma\ue007")  # Enter.
    assert "zeugma" in find("#search-results mark").text


def test_a_deck_lists_its_sections(find):
    find(".formats a[href^='slides']").click()
    find("html[data-ready] .reveal")
    find("body").send_keys("o")
    find(".sections button[data-slide='2']").click()
    assert find(".present h2").text == "Sliders"
