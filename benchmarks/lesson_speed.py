"""How quick the lessons feel: Run All, a slider's redraw, and a check.

Usage: python benchmarks/lesson_speed.py [NN ...]
"""

import itertools
import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from lsq_helpers.course.lessons import lesson_paths, read_notebook
from lsq_helpers.course.running import Run
from lsq_helpers.exercises import judge
from lsq_helpers.exercises.registry import every_exercise

BARE = "import matplotlib.pyplot as plt\nimport numpy as np\nplt.plot(np.arange(9))\nplt.show()"
IN_KERNEL = f"""
import runpy
runpy.run_path({str(Path(__file__).resolve())!r})["report_from_kernel"](list(Out.values()))
"""


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def run_all(path: Path, notebook: NotebookNode) -> float:
    """Return the time to start a kernel and run every cell."""
    return seconds(Run(path, notebook).execute)


def redraw_times(explorer) -> tuple[float, float]:
    """Move the first slider, ours and interact's by turns, and return the median times."""
    import ipywidgets
    import matplotlib.pyplot as plt

    from lsq_helpers.plots.style import figure_size

    def afresh(**values) -> None:
        _, axes = plt.subplots(1, explorer.panels, figsize=figure_size(explorer.panels))
        if explorer.backdrop:
            explorer.backdrop(axes)
        explorer.draw(axes, **values)
        plt.show()

    controls = {
        name: ipywidgets.SelectionSlider(options=values, value=explorer.start[name])
        for name, values in explorer.sliders.items()
    }
    ipywidgets.interact(afresh, **controls)
    sliders = explorer.widget().children[0], next(iter(controls.values()))
    count = len(sliders[0].options)
    positions = itertools.count(sliders[0].index + 1)
    moves = [
        [seconds(lambda s=slider, i=index: setattr(s, "index", i % count)) for slider in sliders]
        for index in itertools.islice(positions, 15)
    ]
    ours, theirs = map(statistics.median, zip(*moves, strict=True))
    return ours, theirs


def slowest_check(lesson: str) -> float:
    """Return the longest time taken over any solution or known mistake of a lesson's questions."""
    times = []
    for entry in every_exercise():
        if entry.lesson == lesson and not entry.draw:
            right = entry.solve if entry.parameters else entry.solve()
            for answer in [right, *entry.mistakes.values()]:
                times.append(seconds(partial(judge, entry, answer)))
    return max(times)


def report_from_kernel(cell_values: list[object]) -> None:
    from lsq_helpers.plots import Explorer

    redraws = [redraw_times(value) for value in cell_values if isinstance(value, Explorer)]
    print(json.dumps(min(redraws, key=lambda pair: pair[1] / pair[0], default=None)))


def main() -> None:
    print("| Lesson | Run All, s | × bare | Redraw, ms | `interact`, ms | Faster | Check, ms |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for path in lesson_paths():
        if sys.argv[1:] and not path.name.startswith(tuple(sys.argv[1:])):
            continue
        lesson = read_notebook(path)
        bare = new_notebook(cells=[new_code_cell(BARE)])
        rounds = [(run_all(path, lesson), run_all(path, bare)) for _ in range(2)]
        lesson_time, bare_time = map(min, zip(*rounds, strict=True))
        lesson.cells.append(new_code_cell(IN_KERNEL))
        redraws = "| |"  # A lesson may have no explorer.
        if slowest := json.loads(Run(path, lesson).execute().cells[-1].outputs[-1].text):
            ours, theirs = slowest
            redraws = f"{ours * 1e3:.0f} | {theirs * 1e3:.0f} | {theirs / ours:.1f}×"
        print(
            f"| {path.stem} | {lesson_time:.1f} | {lesson_time / bare_time:.1f} | {redraws} "
            f"| {slowest_check(path.stem) * 1e3:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
