import itertools

import matplotlib.pyplot as plt
import numpy as np
import pytest

from lsq_helpers import plots


def busy(ax, w=1):
    ax.plot([0, 1], [0, w], label=f"w = {w}")
    ax.bar([0.5], [w], width=0.1)
    ax.legend(loc="upper left")
    if w == 2:
        ax.set_title("only here")


def moving_axes(ax, w=1):
    ax.plot([0, 1], [0, 1])
    ax.set(xlim=(0, w), ylim=(0, 1), xlabel=f"x{w}")


def with_colour_bar(ax, w=1):
    ax.figure.colorbar(ax.imshow([[0, w]]))


def with_loss_map(ax, w=1):
    plots.loss_map(ax, lambda a, b: w * a**2 + b**2, (-1, 1), (-1, 1))


def with_labelled_contours(ax, w=1):
    ax.clabel(ax.contour([[0, 1], [2, 3 * w]]))


def clearing(ax, w=1):
    ax.clear()
    ax.plot([0, 1], [0, w])


def setting_the_grid(ax, w=1):
    ax.grid(w != 2, axis="x" if w == 2 else "both")
    ax.tick_params(labelleft=w != 3)


def only_sometimes(ax, w=1):
    if w == 2:
        ax.grid(False)
    if w == 3:
        ax.set(xlabel="only here", facecolor="yellow")


DRAWINGS = [busy, moving_axes, with_colour_bar, with_loss_map, with_labelled_contours, clearing]


@pytest.mark.parametrize("draw", [*DRAWINGS, setting_the_grid, only_sometimes])
def test_a_picture_depends_on_the_sliders_alone(draw):
    explorer = plots.explore(draw, w=[1, 2, 3])
    first = {w: explorer.picture(w=w).tobytes() for w in [3, 1, 2]}
    assert len(set(first.values())) == 3
    for w in [2, 3, 2, 1]:
        assert explorer.picture(w=w).tobytes() == first[w]


def test_the_quick_picture_is_what_a_full_render_gives():
    explorer = plots.explore(busy, w=[1, 2, 3])
    quick = np.asarray(explorer.picture(w=2), float)
    figure = explorer.canvas.figure
    for artist in figure.findobj():
        artist.set_animated(False)
    figure.canvas.draw()
    full = np.asarray(figure.canvas.buffer_rgba(), float)[..., :3]
    # They differ only where data cross the axes' own lines.
    assert (np.abs(quick - full).max(axis=2) > 0).mean() < 0.001


def test_moving_a_slider_redraws_in_place():
    explorer = plots.explore(busy, w=[1, 2, 3])
    slider, _, image, _ = explorer.widget().children
    seen = set()
    for w in [2, 3, 1] * 3:
        slider.value = w
        seen.add(bytes(image.value))
    [ax] = explorer.canvas.axes
    assert len(seen) == 3 and plt.get_fignums() == []
    assert (len(ax.lines), len(ax.patches), len(ax.containers)) == (1, 1, 1)


@pytest.mark.parametrize("draw", [busy, clearing])
def test_unset_ranges_hold_both_ends_of_the_slider_and_stay_put(draw):
    explorer = plots.explore(draw, w=[-4, 1, 9])
    [(_, (low, high))] = ranges = explorer.canvas.ranges()
    explorer.picture(w=9)
    assert low <= -4 and high >= 9 and explorer.canvas.ranges() == ranges


def test_a_drawing_that_fails_says_so_and_recovers():
    explorer = plots.explore(lambda ax, w: ax.plot([0, 1 / w]), w=[1, 0, 2])
    slider, problem, *_ = explorer.widget().children
    slider.value = 0
    assert "ZeroDivisionError" in problem.value and problem.layout.display is None
    slider.value = 2
    assert problem.layout.display == "none"


def test_slider_values_lose_their_rounding_noise():
    explorer = plots.explore(lambda ax, w=0.3: None, w=np.arange(-0.3, 0.35, 0.1))
    assert explorer.sliders == {"w": [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]}


@pytest.mark.parametrize(
    "sliders, words",
    [
        (dict(w=3), "list of values"),
        (dict(w=itertools.count()), "list of values"),
        (dict(w=[]), "has 0 values"),
        (dict(w=range(10**9)), "1 to 10,000"),
        (dict(w=[2, 3]), "default w=1"),
        (dict(slope=[1]), "one parameter per slider"),
    ],
)
def test_bad_sliders_are_named(sliders, words):
    with pytest.raises((TypeError, ValueError), match=words):
        plots.explore(busy, **sliders)
