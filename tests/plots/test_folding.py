import re

import nbformat
import pytest
from nbclient import NotebookClient

from lsq_helpers import plots

CELLS = {
    "setup": "import matplotlib.pyplot as plt\nfrom lsq_helpers import plots\nplots.use_style()",
    "mixed": """with plots.reveal():
    print("before", "<b>")
    plots.axes("Shown")
    plt.show()
    print("after")""",
    "unshown": "with plots.reveal():\n    plots.axes('Never shown')",
    "broken": "with plots.reveal():\n    print('the answer')\n    1 / 0",
    "later": "print('in the open')",
}


@pytest.fixture(scope="module")
def outputs():
    cells = [nbformat.v4.new_code_cell(source, id=name) for name, source in CELLS.items()]
    book = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(book, allow_errors=True).execute()
    return {cell.id: cell.outputs for cell in book.cells}


def test_prints_and_figures_share_one_closed_fold_in_their_order(outputs):
    (output,) = outputs["mixed"]
    assert set(output.data) == {"text/html", "text/plain"}
    assert output.data["text/plain"] == "before <b>\n<Figure size 720x420 with 1 Axes>\nafter"
    page = output.data["text/html"]
    assert re.findall(r"<(\w+)", page) == ["details", "summary", "pre", "img", "pre"]
    assert page.startswith("<details>") and "base64,iVBOR" in page


def test_a_figure_that_was_never_shown_is_folded_too(outputs):
    (output,) = outputs["unshown"]
    assert "<img" in output.data["text/html"]


def test_an_error_shows_in_the_open_and_later_cells_print_as_usual(outputs):
    assert [output.get("ename") for output in outputs["broken"]] == ["ZeroDivisionError"]
    assert outputs["later"][0].text == "in the open\n"


def test_outside_ipython_the_block_prints(capsys):
    with plots.reveal():
        print("plain")
    assert capsys.readouterr().out == "plain\n"
