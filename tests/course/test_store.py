import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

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
    with pytest.raises(CellExecutionError):
        store(path)
    assert path.read_bytes() == before
