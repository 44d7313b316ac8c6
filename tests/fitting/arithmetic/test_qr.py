import numpy as np

from lsq_helpers.fitting.arithmetic import qr


def test_solving_does_not_mind_the_units(rng):
    A, y, units = rng.normal(size=(90, 70)), rng.normal(size=90), np.geomspace(1e-100, 1e100, 70)
    theta, F = qr.solve_triangle(qr.triangle_of(np.column_stack([A * units, y])))
    F *= units[:, None]
    np.testing.assert_allclose(theta * units, np.linalg.lstsq(A, y)[0], atol=1e-12)
    np.testing.assert_allclose(F @ F.T @ A.T @ A, np.eye(70), atol=1e-11)


def test_blocks_compress_to_the_same_problem(rng):
    table = rng.normal(size=(50, 4))
    R = qr.compress([table[:2], table[2:30], table[30:]])
    assert R.shape == (4, 4)
    np.testing.assert_allclose(R.T @ R, table.T @ table, atol=1e-12)
