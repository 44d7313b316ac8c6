import pytest

from lsq_helpers.data import load_table


@pytest.fixture
def load(tmp_path):
    """Save text or bytes as a file, and load it."""

    def save_and_load(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_table(path, **options)

    return save_and_load


@pytest.fixture
def read(load):
    """Like `load`, but give plain lists by column name, with None for a gap."""

    def load_as_lists(content, **options):
        table = load(content, **options)
        return table.astype(object).where(table.notna(), None).to_dict("list")

    return load_as_lists
