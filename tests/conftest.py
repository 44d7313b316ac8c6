"""Fixtures for the tests that copy lessons, run the command or start JupyterLab."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest

from lsq_helpers.course.store import METADATA

COMMAND = [sys.executable, "-P", "-m", "lsq_helpers.cli"]


@pytest.fixture(scope="session", autouse=True)
def no_checker():
    """A site's checker has to be downloaded, so only the tests of it build one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LSQ_NO_CHECKER", "1")
        yield


@pytest.fixture(scope="session")
def write_notebook():
    """Return a function that saves code cells as a notebook which printed `printed` when run."""

    def write(path, *sources, printed="stored\n"):
        output = nbformat.v4.new_output("stream", text=printed)
        cells = [
            nbformat.v4.new_code_cell(source, id=f"cell-{n}", execution_count=n, outputs=[output])
            for n, source in enumerate(sources, start=1)
        ]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), path)
        return path

    return write


@pytest.fixture
def shipped(tmp_path, monkeypatch, write_notebook):
    """Put a course of two small lessons in place of the real one, and return its folder."""
    folder = tmp_path / "shipped"
    folder.mkdir()
    write_notebook(folder / "01_first.ipynb", "ŷ = 1")
    write_notebook(folder / "02_second.ipynb", "ŷ = 2")
    for module in ["lsq_helpers.course.workspace", "lsq_helpers.course.lessons"]:
        monkeypatch.setattr(f"{module}.lessons_folder", lambda: folder)
    return folder


@pytest.fixture(scope="session")
def awkward_user(tmp_path_factory):
    """Return the environment of a user whose own Jupyter set-up would spoil the course's.

    It also keeps the tests out of the real user's Jupyter folders.
    """
    home = tmp_path_factory.mktemp("jupyter-home")
    kernel = home / "kernels" / "python3" / "kernel.json"
    kernel.parent.mkdir(parents=True)
    gone = {"argv": [str(home / "deleted-python")], "display_name": "Gone", "language": "python"}
    kernel.write_text(json.dumps(gone), encoding="utf-8")
    careless = {"ServerApp": {"ip": "127.0.0.2"}, "IdentityProvider": {"token": ""}}
    (home / "jupyter_server_config.json").write_text(json.dumps(careless), encoding="utf-8")
    return os.environ | {
        "JUPYTER_CONFIG_DIR": str(home),
        "JUPYTER_DATA_DIR": str(home),
        "JUPYTER_PREFER_ENV_PATH": "0",  # As in conda's base environment.
        "PYTHONUTF8": "1",
    }


@pytest.fixture(scope="session")
def lsq_course(awkward_user):
    """Return a function that runs the command to its end."""

    def run(*arguments, command=COMMAND, cwd=None, **variables):
        words, env = [*command, *arguments], awkward_user | variables
        return subprocess.run(words, cwd=cwd, env=env, capture_output=True, encoding="utf-8")

    return run


@dataclass
class Lab:
    """A running `lsq-course start`."""

    process: subprocess.Popen
    log: Path

    @property
    def printed(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def address(self):
        found = re.search(r"(http://\S+token=\w+)\n", self.printed)
        return found and found[1]

    def request(self, path, token=True):
        address = urlsplit(self.address)
        headers = {"Authorization": f"token {parse_qs(address.query)['token'][0]}"} if token else {}
        request = Request(f"http://{address.netloc}/{path}", headers=headers)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read().decode()


@pytest.fixture(scope="session")
def start_lab(awkward_user, tmp_path_factory):
    """Return a context manager that runs `start` and yields it as a Lab once it has an address."""

    @contextmanager
    def start(folder, port=0, command=COMMAND):
        log = tmp_path_factory.mktemp("lab") / "printed.txt"
        words = [*command, "start", folder, "--no-browser", "--port", str(port)]
        with log.open("wb") as file:
            process = subprocess.Popen(
                words, env=awkward_user, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
        lab = Lab(process, log)
        try:
            deadline = time.monotonic() + 120
            while not lab.address:
                assert process.poll() is None and time.monotonic() < deadline, lab.printed
                time.sleep(0.1)
            yield lab
        finally:
            process.terminate()
            process.wait(60)

    return start
