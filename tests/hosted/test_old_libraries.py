"""What differs on a host's old libraries. These hold here too; .ci/run repeats them on Colab's."""

import chardet
import ipywidgets
import pytest
from IPython.core.formatters import DisplayFormatter

from lsq_helpers.course.lessons import WIDGET
from lsq_helpers.data import load_table
from lsq_helpers.plots import explore


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(chardet, "__version__", "5.2.0")

    def save(name, encoding):
        (tmp_path / "table.csv").write_bytes(f"x;{name}\r\n1;2,5\r\n".encode(encoding))
        return tmp_path / "table.csv"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["temp °C", "price €", "温度"])
def test_unicode_is_read_unaided(saved, name, encoding):
    assert load_table(saved(name, encoding)).to_dict("list") == {"x": [1], name: [2.5]}


@pytest.mark.parametrize(("name", "encoding"), [("Größe", "cp1252"), ("温度", "gbk")])
def test_another_code_page_is_asked_for(saved, name, encoding):
    with pytest.raises(ValueError, match=f'"{encoding}" for'):
        load_table(saved(name, encoding))
    assert list(load_table(saved(name, encoding), encoding=encoding)) == ["x", name]


def test_a_displayed_explorer_has_a_slider_that_redraws(monkeypatch):
    made = {}
    monkeypatch.setattr(
        ipywidgets.Widget, "_widget_construction_callback", lambda w: made.update({id(w): w})
    )
    explorer = explore(lambda ax, w: ax.plot([0, 1], [0, w]), w=[1, 2])
    shown, _metadata = DisplayFormatter().format(explorer)
    (box,) = (w for w in made.values() if w.model_id == shown[WIDGET]["model_id"])
    slider, _problem, image, _script = box.children
    before = bytes(image.value)
    slider.value = 2
    assert bytes(image.value) != before
