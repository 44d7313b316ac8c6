import nbformat
import numpy as np
import pytest
from pytest import approx

from lsq_helpers import fit, outline
from lsq_helpers.course.lessons import lesson_paths, lessons_folder
from lsq_helpers.exercises import check


@pytest.fixture
def names(run_lesson):
    return dict(run_lesson("00").names["fit"])


@pytest.fixture
def sources():
    notebook = nbformat.read(lessons_folder() / "00_start_here.ipynb", as_version=4)
    return {cell.id: cell.source for cell in notebook.cells}


def test_the_line_is_the_least_squares_line_and_misses_by_a_few_hundred_grams(names):
    flipper, mass = names["flipper"], names["mass"]
    predicted = names["slope"] * flipper + names["intercept"]
    assert predicted == approx(fit(flipper, mass).predict(flipper))
    assert np.std(mass - predicted) == approx(400, abs=10)
    assert np.mean(abs(mass - predicted) < 20) < 0.1


@pytest.mark.parametrize(
    "working, words",
    [
        ("slope * 220 + intercept", "Correct"),
        ("5150", "Correct"),
        ("slope * 200 + intercept", "220 in place of the 200"),
        ("49.7 * 220 - 5780.8", "rounded numbers"),
        ("50 * 220 - 5781", "rounded slope"),
    ],
)
def test_a_first_answer_gets_its_verdict(names, working, words):
    assert words in check("penguin_mass_at_220", eval(working, names)).message


@pytest.mark.parametrize(
    "old, new, error",
    [
        ("(4 + 1)", "(4 + 1", SyntaxError),
        ("print(total)", "print(totl)", NameError),
        ("print(total)", "  print(total)", IndentationError),
    ],
)
def test_each_way_to_break_the_cell_gives_the_error_that_the_text_names(sources, old, new, error):
    with pytest.raises(error) as raised:
        exec(sources["break-me"].replace(old, new), {})
    assert raised.type is error and f"`{error.__name__}`" in sources["break-steps"]


def test_the_map_lists_every_notebook_and_sets_the_deeper_ones_apart(sources):
    cells = dict.fromkeys(outline.DEEPER, "map-deeper")
    cells |= dict.fromkeys(outline.AFTERWARDS, "map-afterwards")
    for path in lesson_paths()[1:]:
        assert f"({path.name})" in sources[cells.get(path.stem, "map")]
