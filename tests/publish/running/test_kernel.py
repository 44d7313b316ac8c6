import math

import numpy as np

from lsq_helpers.publish.running.kernel import thinned


def test_a_small_explorer_keeps_every_value():
    sliders = {"a": list(range(15)), "b": list(range(10))}
    assert thinned(sliders, {"a": 3, "b": 4}, 150) == sliders


def test_thinning_keeps_the_start_the_ends_and_the_order():
    rng = np.random.default_rng(0)
    for _ in range(200):
        sliders = {name: list(range(rng.integers(1, 90))) for name in "abc"[: rng.integers(1, 4)]}
        start = {name: int(rng.choice(values)) for name, values in sliders.items()}
        kept = thinned(sliders, start, 150)
        whole = math.prod(map(len, sliders.values()))
        assert min(whole, 100) <= math.prod(map(len, kept.values())) <= 150
        for name, values in kept.items():
            assert values == sorted(set(values))
            assert {0, start[name], sliders[name][-1]} <= set(values)
            assert np.diff(values).max(initial=0) <= 2 * len(sliders[name]) / len(values) + 1
