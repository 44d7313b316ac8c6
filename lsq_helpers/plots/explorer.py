"""An explorer: one drawing function, and the values that its sliders can take."""

import base64
import inspect
import io
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import numpy as np
from PIL import Image

from lsq_helpers.language import _
from lsq_helpers.plots.canvas import Canvas, Drawing, Ranges

Value = bool | int | float | str
MOST_SLIDER_VALUES = 10_000

# A click on a slider's track leaves the keyboard with the notebook, where Left folds the section
# away. This hands it to the slider. An HTML widget runs no <script>, but it does run `onload`.
_FOCUS_ON_CLICK = """<style onload="
window.lsqFocusSlider ??= ({ target }) =>
  target.closest('.lsq-slider .slider-container')?.querySelector('[role=slider]').focus();
document.addEventListener('click', lsqFocusSlider);
"></style>"""


def explore(
    draw: Callable[..., object],
    *,
    backdrop: Drawing | None = None,
    panels: int = 1,
    **sliders: Collection[Any],
) -> "Explorer":
    """Return a figure with sliders, which shows when it is the last line of a cell.

    `draw(ax, name=value, ...)` draws on the axes that it is given, and each keyword here lists
    the values of one slider. A slider starts at its parameter's default in `draw`, or else at
    its first value. `backdrop(ax)` draws whatever never changes, once. With two or more
    `panels`, both functions get a list of axes.
    """
    values = {name: _slider_values(name, given) for name, given in sliders.items()}
    return Explorer(draw, values, backdrop, panels)


class Explorer:
    """The one description behind live sliders, the still picture and the site's frames."""

    def __init__(
        self,
        draw: Callable[..., object],
        sliders: dict[str, list[Value]],
        backdrop: Drawing | None = None,
        panels: int = 1,
    ) -> None:
        self.draw = draw
        self.backdrop = backdrop
        self.panels = panels
        self.sliders = sliders
        self.start = _starting_values(draw, sliders)
        self.canvas = Canvas(panels, backdrop)
        self._ranges = self._settled_ranges()
        self.canvas.hold(self._ranges)
        self._first: Canvas | None = None
        self._still = self.picture()

    def picture(self, **values: Value) -> Image.Image:
        """Return the picture for these slider values; sliders left out are at their start."""
        self._draw(values)
        self.canvas.hold(self._ranges)
        self._first = self._first or self.canvas
        if self.canvas is not self._first:
            self.canvas.lay_out_like(self._first)
        return self.canvas.picture()

    def widget(self) -> Any:
        """Return new sliders above a picture that they redraw in place."""
        import ipywidgets

        image = ipywidgets.Image(value=_png(self._still), layout={"max_width": "100%"})
        problem = ipywidgets.Label(layout={"display": "none"})
        controls = {
            name: ipywidgets.SelectionSlider(
                options=[(value_label(value), value) for value in values],
                value=self.start[name],
                description=name,
                style={"description_width": f"{max(map(len, self.sliders)) + 2}ch"},
                layout={"width": "34em", "max_width": "95%"},
            ).add_class("lsq-slider")
            for name, values in self.sliders.items()
        }

        def redraw(_change: object) -> None:
            try:
                image.value = _png(self.picture(**{n: c.value for n, c in controls.items()}))
                problem.layout.display = "none"
            except Exception as error:  # JupyterLab would hide it in its log.
                message = _("These values could not be drawn. {kind}: {error}")
                problem.value = message.format(kind=type(error).__name__, error=error)
                problem.layout.display = None

        for control in controls.values():
            control.observe(redraw, "value")
        script = ipywidgets.HTML(_FOCUS_ON_CLICK, layout={"display": "none"})
        parts = [*controls.values(), problem, image, script]
        return ipywidgets.VBox(parts, layout={"align_items": "flex-start"})

    def __repr__(self) -> str:
        return f"<Explorer with sliders: {', '.join(self.sliders)}>"

    def _repr_mimebundle_(self, **_options: object) -> dict[str, Any]:
        still = base64.b64encode(_png(self._still, compression=6)).decode("ascii")
        # Written out, since the widgets of ipywidgets 7, which Colab has, give no bundle.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget().model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "image/png": still,
            "text/plain": repr(self),
        }

    def _draw(self, values: dict[str, Value]) -> None:
        if not self.canvas.reusable:
            self.canvas = Canvas(self.panels, self.backdrop)
        self.canvas.draw(partial(self.draw, **self.start | values))

    def _settled_ranges(self) -> Ranges:
        """Where the drawing sets no ranges, find ones that hold both ends of every slider."""
        self._draw({})
        seen = [self.canvas.ranges()]
        if any(ax.get_autoscalex_on() or ax.get_autoscaley_on() for ax in self.canvas.axes):
            for name, values in self.sliders.items():
                for value in (values[0], values[-1]):
                    self._draw({name: value})
                    seen.append(self.canvas.ranges())
        return [
            (_widest([x for x, y in panel]), _widest([y for x, y in panel]))
            for panel in zip(*seen, strict=True)
        ]


def _widest(ranges: list[tuple[float, float]]) -> tuple[float, float]:
    starts, ends = zip(*ranges, strict=True)
    return (min(starts), max(ends)) if starts[0] < ends[0] else (max(starts), min(ends))


def value_label(value: Value) -> str:
    """Return a slider's value as the reader sees it."""
    return f"{value:z.12g}" if isinstance(value, float) else str(value)


def _png(picture: Image.Image, compression: int = 1) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "png", compress_level=compression)
    return buffer.getvalue()


def _plain(value: Any, neighbours: float = 0) -> Value:
    """Return a Python value free of noise, such as 0.30000000000000004 or 5e-17 beside 0.1."""
    plain = value.item() if isinstance(value, np.generic) else value
    if not isinstance(plain, float):
        return plain
    return 0.0 if abs(plain) < 1e-12 * neighbours else float(value_label(plain))


def _slider_values(name: str, given: Collection[Any]) -> list[Value]:
    if isinstance(given, str) or not isinstance(given, Collection):
        message = _("Give the slider {name} a list of values, such as {name}=[0, 0.5, 1].")
        raise TypeError(message.format(name=name))
    if not 1 <= len(given) <= MOST_SLIDER_VALUES:
        message = _("The slider {name} has {count:,} values; it needs 1 to {most:,}.")
        raise ValueError(message.format(name=name, count=len(given), most=MOST_SLIDER_VALUES))
    values = list(given)
    sizes = [0, *(abs(value) if isinstance(value, float) else 0 for value in values), 0]
    # Noise around zero is far smaller than the values on both sides of it.
    neighbours = map(min, sizes, sizes[2:])
    return list(dict.fromkeys(map(_plain, values, neighbours)))


def _starting_values(
    draw: Callable[..., object], sliders: dict[str, list[Value]]
) -> dict[str, Value]:
    signature = inspect.signature(draw)
    try:
        signature.bind("ax", **sliders)
    except TypeError as error:
        message = _(
            "The drawing function must take the axes, then one parameter per slider: {error}."
        )
        raise TypeError(message.format(error=error)) from None
    start = {}
    for name, values in sliders.items():
        parameter = signature.parameters.get(name)
        has_default = parameter is not None and parameter.default is not parameter.empty
        start[name] = _plain(parameter.default) if parameter and has_default else values[0]
        if start[name] not in values:
            message = _("The default {name}={value} is not one of the slider's values.")
            raise ValueError(message.format(name=name, value=start[name]))
    return start
