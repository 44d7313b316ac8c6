"""The package as it is installed into an empty environment, away from the checkout."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from lsq_helpers.course.lessons import lesson_paths

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
LESSONS = [path.name for path in lesson_paths()]


def succeeded(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files as they stand, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, f"--work-tree={ROOT}", "add", "-A"], check=True)
    subprocess.run([*git, "commit", "-qm", "Test", "--no-gpg-sign", "--no-verify"], check=True)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, repository, tmp_path_factory):
    """The lsq-course command of a new environment."""
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        pip_wheel = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
        subprocess.run(pip_wheel, check=True)
        [source] = folder.glob("*.whl")
        with zipfile.ZipFile(source) as wheel:
            assert not any(
                b"output_type" in wheel.read(f"lsq_helpers/notebooks/{n}") for n in LESSONS
            )
    environment = folder / "an environment"
    venv.create(environment, symlinks=os.name != "nt", with_pip=True)
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([scripts / "python", "-m", "pip", "install", "-q", source], check=True)
    yield [scripts / "lsq-course"]
    shutil.rmtree(environment)  # pytest would keep most of a gigabyte.


@pytest.fixture
def run(installed, lsq_course, tmp_path, tmp_path_factory):
    # With the checkout's cache of built lessons, a build would prove nothing about the package.
    cache = str(tmp_path_factory.getbasetemp() / "package-cache")
    return lambda *words: lsq_course(*words, command=installed, cwd=tmp_path, LSQ_CACHE=cache)


def test_help_and_version(run):
    assert "start" in succeeded(run("--help"))
    assert succeeded(run("--version")) == f"lsq-course {version('lsq-course')}\n"


def test_every_lesson_is_copied_and_runs(run, tmp_path):
    succeeded(run("copy"))
    copies = lesson_paths(tmp_path / "my-course")
    assert [path.name for path in copies] == LESSONS
    assert succeeded(run("store", *copies)).count(": changed") == len(LESSONS)


def test_start_serves_the_first_lesson_with_the_news_turned_off(installed, start_lab, tmp_path):
    with start_lab(tmp_path / "mine", command=installed) as lab:
        assert "lsq_origin" in lab.request(f"api/contents/{LESSONS[0]}")
        assert "apputils-extension:announcements" in lab.request("lab")


def test_build_names_a_command_after_which_it_works(run, tmp_path):
    refused = run("build")
    assert refused.returncode == 1
    assert "Traceback" not in refused.stderr
    subprocess.run(refused.stderr.splitlines()[-1], shell=True, check=True)
    succeeded(run("build"))
    assert (tmp_path / "site" / "index.html").is_file()
    with zipfile.ZipFile(tmp_path / "site/downloads/lsq-course.zip") as course:
        assert course.read("lsq-course/course.py") == (ROOT / "course.py").read_bytes()
    for lesson in lesson_paths():
        assert (tmp_path / "site" / f"{lesson.stem}.html").is_file()
        has_slides = '"slide_type": "slide"' in lesson.read_text(encoding="utf-8")
        assert (tmp_path / "site" / "slides" / f"{lesson.stem}.html").is_file() == has_slides
