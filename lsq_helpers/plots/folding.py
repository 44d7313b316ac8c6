"""A closed fold for the outputs that answer a question."""

import html
import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import groupby
from typing import Any

import matplotlib.pyplot as plt

from lsq_helpers.language import _

_PRINTED = "printed"


@contextmanager
def reveal() -> Iterator[None]:
    """Show all that a `with` block prints and draws in one closed fold, for the reader to open.

    JupyterLab unfolds a cell's own outputs whenever it runs, which would give the answer away.
    Outside IPython, the block runs as it would without the `with`.
    """
    from IPython.core.getipython import get_ipython
    from IPython.display import display
    from IPython.utils.capture import capture_output

    if get_ipython() is None:
        yield
        return
    with capture_output(stdout=False, stderr=False) as captured, redirect_stdout(_Printer()):
        yield
        if plt.get_fignums():  # They would show at the cell's end, outside the fold.
            plt.show()
    display(_fold([output.data for output in captured.outputs]), raw=True)


class _Printer(io.TextIOBase):
    """Sends prints the way that figures go, so that the two keep their order."""

    def write(self, text: str) -> int:
        from IPython.display import publish_display_data

        publish_display_data({_PRINTED: text})
        return len(text)


def _fold(outputs: list[dict[str, Any]]) -> dict[str, str]:
    parts: list[dict[str, Any]] = []
    for printed, group in groupby(outputs, key=lambda output: _PRINTED in output):
        if printed:
            parts.append({"text/plain": "".join(o[_PRINTED] for o in group).rstrip("\n")})
        else:
            parts += group
    summary = html.escape(_("Open after you have answered"))
    inside = "\n".join(map(_as_html, parts))
    return {
        "text/html": f"<details><summary>{summary}</summary>\n{inside}\n</details>",
        "text/plain": "\n".join(part.get("text/plain", "") for part in parts),
    }


def _as_html(part: dict[str, Any]) -> str:
    if picture := part.get("image/png"):
        alt = html.escape(_("The figure that answers the question."))
        return f'<img alt="{alt}" src="data:image/png;base64,{picture.strip()}">'
    return part.get("text/html") or f"<pre>{html.escape(part.get('text/plain', ''))}</pre>"
