import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lsq_helpers.course.errors import CourseError
from lsq_helpers.course.store import store


def test_storing_twice_leaves_no_diff_and_no_widget(tmp_path):
    path = tmp_path / "lesson.ipynb"
    explorer = "from lsq_helpers import plots\nplots.explore(lambda ax, w: ax.plot(w), w=[1, 2])"
    timing = new_code_cell("import time\ntime.time()", metadata={"tags": ["nbval-ignore-output"]})
    nbformat.write(new_notebook(cells=[new_code_cell(explorer), timing]), path)
    assert store(path)
    assert not store(path)
    [output] = nbformat.read(path, as_version=4).cells[0].outputs
    assert set(output.data) == {"image/png", "text/plain"}


def test_a_failing_cell_leaves_the_file_alone(tmp_path):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    with pytest.raises(CourseError):
        store(path)
    assert path.read_bytes() == before


def test_a_full_disk_leaves_the_file_alone(tmp_path, write_notebook, monkeypatch):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[: len(content) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write_notebook(tmp_path / "lesson.ipynb", "1")
    before = path.read_bytes()
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match="No space left.*lesson.ipynb"):
        store(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_an_edit_saved_during_the_run_is_kept(tmp_path, write_notebook):
    path = tmp_path / "lesson.ipynb"
    write_notebook(path, f"with open({str(path)!r}, 'w') as file: file.write('my edit')")
    with pytest.raises(CourseError, match="edited while it ran"):
        store(path)
    assert path.read_text() == "my edit"


def test_a_run_sees_no_hidden_file_and_leaves_none_of_its_own(tmp_path, write_notebook):
    (tmp_path / ".lsq-course").mkdir()
    (tmp_path / ".lsq-course" / "progress").touch()
    (tmp_path / "data.csv").touch()
    code = "import os; print(sorted(os.listdir())); os.mkdir('made')"
    path = write_notebook(tmp_path / "a.ipynb", code)
    store(path)
    [cell] = nbformat.read(path, as_version=4).cells
    assert (cell.execution_count, cell.outputs[0].text) == (1, "['a.ipynb', 'data.csv']\n")
    assert not (tmp_path / "made").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl+C to a whole console")
def test_ctrl_c_gets_one_line(tmp_path, write_notebook):
    running = tmp_path / "running"
    code = f"import os, time; os.mkdir({str(running)!r}); time.sleep(100)"
    path = write_notebook(tmp_path / "a.ipynb", code)
    before = path.read_bytes()
    command = [sys.executable, "-m", "lsq_helpers.cli", "store", path]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    while not running.exists():
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[1].strip() == "Interrupted."
    assert path.read_bytes() == before


def test_a_lesson_may_use_an_output_widget(tmp_path, write_notebook):
    path = write_notebook(
        tmp_path / "a.ipynb", "import ipywidgets\nwith ipywidgets.Output(): print(1)"
    )
    assert store(path)
    assert "widgets" not in nbformat.read(path, as_version=4).metadata
