import nbformat
import pytest

from lsq_helpers.cli import main


@pytest.mark.slow
def test_a_wrong_output_fails_and_the_folder_is_left_alone(
    tmp_path, write_notebook, capsys, monkeypatch
):
    monkeypatch.setenv("PYTEST_ADDOPTS", "--collect-only")
    (tmp_path / "mine.py").write_text("MSE = 3.5")
    code = "from mine import MSE\nopen('litter', 'x').close()\nprint(MSE * {})"
    write_notebook(tmp_path / "right [1].ipynb", code.format(1), printed="3.5\n")
    write_notebook(tmp_path / "wrong.ipynb", code.format(1000), printed="3.5\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit, match=r"store .*wrong\.ipynb"):
        main(["verify", str(tmp_path)])
    printed = capsys.readouterr().out
    assert "right [1].ipynb: passed\nwrong.ipynb: failed" in printed
    assert "3500.0" in printed
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_one_cell_that_was_never_run_fails_with_the_cure(tmp_path, write_notebook):
    path = write_notebook(tmp_path / "lesson.ipynb", "print('stored')")
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(1000)"))
    nbformat.write(notebook, path)
    with pytest.raises(SystemExit, match=r"(?s)no stored outputs.*store .*lesson\.ipynb"):
        main(["verify", str(tmp_path)])


def test_a_folder_without_lessons_does_not_pass(tmp_path):
    with pytest.raises(SystemExit, match="no lessons"):
        main(["verify", str(tmp_path)])
