import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from lsq_helpers.data import load_dataset


@pytest.fixture(autouse=True)
def no_window():
    plt.switch_backend("agg")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def table(rng):
    """80 clean rows in which y = 2x - z + noise."""
    x, z = rng.uniform(1, 10, (2, 80))
    return pd.DataFrame({"x": x, "z": z, "y": 2 * x - z + rng.normal(size=80)})


@pytest.fixture
def penguins():
    names = {"body_mass_g": "mass", "flipper_length_mm": "flipper"}
    return load_dataset("penguins").rename(columns=names)


@pytest.fixture
def words():
    """The report as one line."""
    return lambda result: " ".join(str(result).split())


@pytest.fixture
def follow():
    """Paste the code of the one caution that holds the phrase, and return what it gives."""

    def paste(result, phrase, **names):
        [caution] = [caution for caution in result.cautions if phrase in caution]
        assert f"`{caution.code.replace(chr(10), '; ')}`" in caution
        *imports, last = caution.code.splitlines()
        exec("\n".join(imports), names)
        return eval(last, names)

    return paste
