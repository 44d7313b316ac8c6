import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lsq_helpers.course.workspace import copy_lessons

V1, V2, V3 = (f"01_first{suffix}.ipynb" for suffix in ["", "_v2", "_v3"])
SETUP = "from lsq_helpers.exercises import check"


def asks(name, value):
    return f'{name} = {value}\n\ncheck("{name}", {name})'


def stub(name, version):
    return asks(name, f"...  # version {version}")


class Learner:
    """A folder of copies, in a course whose first lesson asks `a` and `b`."""

    def __init__(self, folder, shipped):
        self.folder, self.shipped, self.version = folder, shipped, 0
        self.update(f"{SETUP}\nx = 3")

    def update(self, setup=SETUP, names="ab"):
        """Rewrite the lesson, with new ids and stubs, and return the new copy's cells."""
        self.version += 1
        sources = [setup, *(stub(name, self.version) for name in names)]
        nbformat.write(new_notebook(cells=[*map(new_code_cell, sources)]), self.shipped / V1)
        before = {path: path.read_bytes() for path in self.folder.glob("*.ipynb")}
        self.copied = copy_lessons(self.folder, update=True)
        assert all(path.read_bytes() == content for path, content in before.items())
        notebook = nbformat.read(self.folder / self.copied.newest[V1], 4)
        nbformat.validate(notebook)
        return [cell.source for cell in notebook.cells[1:]]

    def edit(self, file, index, source=None, insert=None):
        notebook = nbformat.read(self.folder / file, 4)
        if insert:
            notebook.cells.insert(index, insert)
        else:
            notebook.cells[index].source = source
        nbformat.write(notebook, self.folder / file)


@pytest.fixture
def learner(tmp_path, shipped):
    return Learner(tmp_path / "mine", shipped)


@pytest.mark.parametrize("value", ["4", "(1, ...)", "2w"])
def test_an_attempt_is_carried_and_an_untouched_stub_is_not(learner, value):
    learner.edit(V1, 1, asks("a", value))
    learner.edit(V1, 2, stub("b", 1).replace("\n\n", "\n") + "\n")
    assert learner.update(names="cba") == [stub("c", 2), stub("b", 2), asks("a", value)]
    assert learner.copied.updated[V2].exercises == ["a"]


def test_working_comes_with_its_answer_once_and_survives_a_second_update(learner):
    learner.edit(V1, 2, asks("b", "double"))
    learner.edit(V1, 1, asks("a", "half"))
    learner.edit(V1, 3, insert=new_code_cell('hint("b")'))
    learner.edit(V1, 2, insert=new_markdown_cell("My notes"))
    for source in ["double = 2 * half", "unrelated = 0", "half = 0.5"]:
        learner.edit(V1, 0, insert=new_code_cell(source))
    working = ["half = 0.5", "double = 2 * half", "My notes"]
    assert learner.update(names="ba") == [*working, asks("b", "double"), asks("a", "half")]
    (learner.folder / V1).write_bytes(b"damaged")
    assert learner.update(names="ba") == [*working, asks("b", "double"), asks("a", "half")]


def test_an_answer_in_a_cell_of_the_learners_own_is_carried(learner):
    learner.edit(V1, 2, insert=new_code_cell(asks("a", 4)))
    assert learner.update()[:2] == [stub("a", 2), asks("a", 4)]


def test_an_answer_parted_from_its_check_is_carried(learner):
    learner.edit(V1, 2, "b = 5")
    learner.edit(V1, 1, "a = 4")
    learner.edit(V1, 2, insert=new_code_cell('check("a", a)'))
    assert learner.update() == ["a = 4", 'check("a", a)', asks("b", 5)]


def test_a_second_update_takes_each_answer_from_where_it_was_last_changed(learner):
    learner.edit(V1, 1, asks("a", 1))
    learner.edit(V1, 2, asks("b", 1))
    learner.update()
    learner.edit(V2, 1, asks("a", 2))
    learner.edit(V1, 2, asks("b", 2))
    assert learner.update() == [asks("a", 2), asks("b", 2)]
    assert learner.update() == [asks("a", 2), asks("b", 2)]


def test_an_answer_that_uses_a_lost_name_gets_one_note(learner):
    learner.edit(V1, 1, asks("a", "sum(n * x for n in range(3))"))
    for _ in range(2):
        note, answer, _stub = learner.update()
        assert "uses `x`, which" in note and answer.startswith("a = sum")
    assert learner.copied.updated[V3].incomplete == ["a"]


def test_a_copy_that_records_no_origin_gives_its_finished_answers(learner):
    cells = [new_code_cell(asks("a", 4)), new_code_cell(stub("b", 1))]
    nbformat.write(new_notebook(cells=cells), learner.folder / V1)
    assert learner.update() == [asks("a", 4), stub("b", 2)]


@pytest.mark.parametrize(("x", "noted"), [(3, []), (4, ["a"])])
def test_an_answer_gets_a_note_if_its_names_cell_was_rewritten(learner, x, noted):
    learner.edit(V1, 1, asks("a", "2 * x"))
    learner.edit(V1, 2, asks("b", "2 * a"))
    learner.update(f"{SETUP}\nx = {x}")
    assert learner.copied.updated[V2].incomplete == noted
