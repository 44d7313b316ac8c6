"""A closed fold for the outputs that answer a question."""

import html
import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import matplotlib.pyplot as plt

from lsq_helpers.language import _

Bundle = dict[str, Any]
Part = tuple[Bundle, Bundle]  # An output's data and metadata.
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
    display(Fold(_with_prints_joined(captured.outputs)))


@dataclass
class Fold:
    """The outputs of a `reveal` block, as one. The site's build lays out the parts itself."""

    parts: list[Part]

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        summary = html.escape(_("Open after you have answered"))
        inside = "\n".join(_as_html(data) for data, metadata in self.parts)
        return {
            "text/html": f"<details><summary>{summary}</summary>\n{inside}\n</details>",
            "text/plain": "\n".join(data.get("text/plain", "") for data, metadata in self.parts),
        }


class _Printer(io.TextIOBase):
    """Sends prints the way that figures go, so that the two keep their order."""

    def write(self, text: str) -> int:
        from IPython.display import publish_display_data

        publish_display_data({_PRINTED: text})
        return len(text)


def _with_prints_joined(outputs: list[Any]) -> list[Part]:
    parts: list[Part] = []
    for printed, group in groupby(outputs, key=lambda output: _PRINTED in output.data):
        if printed:
            text = "".join(output.data[_PRINTED] for output in group)
            parts.append(({"text/plain": text.rstrip("\n")}, {}))
        else:
            parts += [(output.data, output.metadata) for output in group]
    return parts


def _as_html(part: Bundle) -> str:
    if picture := part.get("image/png"):
        alt = html.escape(_("The figure that answers the question."))
        return f'<img alt="{alt}" src="data:image/png;base64,{picture.strip()}">'
    return part.get("text/html") or f"<pre>{html.escape(part.get('text/plain', ''))}</pre>"
