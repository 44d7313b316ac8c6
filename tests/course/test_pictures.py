import base64
import io

import pytest
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_output

from lsq_helpers.course.pictures import keep_unchanged_pictures

FORMS = {"image/png": "{}", "text/html": '<details><img src="data:image/png;base64,{}"></details>'}


def picture(label="0.38", height=1.0, colour="C0", software="old"):
    figure = Figure(figsize=(6, 4))
    figure.subplots().plot([0, 1, 2], [0, height, 3], color=colour)
    figure.text(0.5, 0.5, label, size=5, color="0.85")  # Smaller and fainter than any of ours.
    file = io.BytesIO()
    figure.savefig(file, metadata={"Software": software})
    return base64.b64encode(file.getvalue()).decode()


def kept(kind, *pictures):
    old, new = (
        new_code_cell(outputs=[new_output("display_data", {kind: FORMS[kind].format(each)})])
        for each in pictures
    )
    assert old.outputs != new.outputs
    keep_unchanged_pictures(old, new)
    return old.outputs == new.outputs


@pytest.mark.parametrize("kind", FORMS)
def test_a_picture_that_looks_the_same_is_kept(kind):
    assert kept(kind, picture(), picture(height=1.0001, software="new"))


@pytest.mark.parametrize("kind", FORMS)
@pytest.mark.parametrize(
    "change", [{"label": "0.88"}, {"label": "0,38"}, {"height": 1.01}, {"colour": "#1f77d4"}]
)
def test_the_least_visible_change_is_stored(kind, change):
    assert not kept(kind, picture(), picture(**change))


def test_a_damaged_picture_is_replaced():
    assert not kept("image/png", picture()[:400], picture())
