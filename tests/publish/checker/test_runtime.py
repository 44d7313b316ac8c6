"""Fetching the runtime, with stand-ins for the package clients."""

import subprocess

import pytest

from lsq_helpers import publish
from lsq_helpers.publish.checker import runtime

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning:sphinx")


def test_a_package_with_the_wrong_checksum_is_refused_and_not_cached(monkeypatch, cache_folder):
    monkeypatch.setattr(subprocess, "run", lambda command, cwd, **_: (cwd / "a.whl").touch())
    with pytest.raises(runtime.Unavailable, match="numpy.* wrong checksum"):
        runtime.runtime()
    assert not list(cache_folder.glob("runtime*"))


def test_with_no_network_the_site_is_built_and_says_what_is_missing(
    tmp_path, write_notebook, monkeypatch, capsys
):
    def offline(package):
        raise runtime.Unavailable(f"{package} could not be fetched.")

    monkeypatch.delenv("LSQ_NO_CHECKER")
    monkeypatch.setattr(runtime, "fetch", offline)
    code = ">>> from lsq_helpers.exercises import check\ncheck('mse_by_hand', ...)"
    write_notebook(tmp_path / "in/a.ipynb", code)
    publish.build(tmp_path / "site", tmp_path / "in")
    warning = capsys.readouterr().err
    assert "cannot check" in warning and runtime.NUMPY in warning
    page = (tmp_path / "site/a.html").read_text(encoding="utf-8")
    assert "Hint 1" in page and "data-form" not in page and "checker/" not in page
