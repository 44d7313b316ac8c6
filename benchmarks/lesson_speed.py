"""How quick the lessons feel: Run All, a slider's redraw, and a check.

Usage: python benchmarks/lesson_speed.py [NN ...]
"""

import itertools
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from lsq_helpers.course.lessons import lesson_paths

BARE = "import matplotlib.pyplot as plt\nimport numpy as np\nplt.plot(np.arange(9))\nplt.show()"
IN_KERNEL = f"""
import runpy
runpy.run_path({str(Path(__file__).resolve())!r})["report_from_kernel"](list(Out.values()))
"""


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def run_all(notebook: NotebookNode) -> float:
    """Start a kernel, run every cell and return the time until the last has finished."""
    finished = []
    client = NotebookClient(
        notebook, on_cell_executed=lambda **_: finished.append(time.perf_counter())
    )
    start = time.perf_counter()
    client.execute(stderr=subprocess.DEVNULL)  # Kernels log their start and stop there.
    return finished[-1] - start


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


def slowest_check(names: list[str]) -> float:
    """Return the longest time taken over any solution or known mistake of these exercises."""
    from lsq_helpers.exercises import check
    from lsq_helpers.exercises.registry import lookup

    times = []
    for entry in map(lookup, names):
        for answer in [
            entry.solve if entry.parameters else entry.solve(),
            *entry.mistakes.values(),
        ]:
            times.append(seconds(lambda name=entry.name, a=answer: check(name, a)))
    return max(times)


def report_from_kernel(cell_values: list[object]) -> None:
    from lsq_helpers.exercises import feedback
    from lsq_helpers.plots import Explorer

    redraws = [redraw_times(value) for value in cell_values if isinstance(value, Explorer)]
    worst = min(redraws, key=lambda pair: pair[1] / pair[0])
    print(json.dumps([*worst, slowest_check(list(feedback._latest))]))


def main() -> None:
    print("| Lesson | Run All, s | × bare | Redraw, ms | `interact`, ms | Faster | Check, ms |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for path in lesson_paths():
        if sys.argv[1:] and path.name[:2] not in sys.argv[1:]:
            continue
        lesson = nbformat.read(path, as_version=4)
        bare = new_notebook(cells=[new_code_cell(BARE)])
        rounds = [(run_all(lesson), run_all(bare)) for _ in range(2)]
        lesson_time, bare_time = map(min, zip(*rounds, strict=True))
        lesson.cells.append(new_code_cell(IN_KERNEL))
        run_all(lesson)
        ours, theirs, check_time = json.loads(lesson.cells[-1].outputs[-1].text)
        print(
            f"| {path.stem} | {lesson_time:.1f} | {lesson_time / bare_time:.1f} | {ours * 1e3:.0f} "
            f"| {theirs * 1e3:.0f} | {theirs / ours:.1f}× | {check_time * 1e3:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
