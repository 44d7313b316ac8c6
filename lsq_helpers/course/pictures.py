"""Keeping a stored picture that looks like the fresh one, so that git need not hold both."""

import base64
import io
import re

from nbformat import NotebookNode
from PIL import Image, ImageChops

# Of 255, in any one pixel. An average over the picture would hide a changed digit.
UNSEEN_DIFFERENCE = 8
# Where each kind of output holds PNGs. Those of plots.reveal are inside HTML.
_PICTURES = {
    "image/png": re.compile(r".+", re.DOTALL),
    "text/html": re.compile(r"(?<=data:image/png;base64,)[\w+/=\n]+"),
}


def keep_unchanged_pictures(old: NotebookNode, new: NotebookNode) -> None:
    """Give a fresh cell the stored cell's pictures, wherever the two look the same."""
    for kind, pattern in _PICTURES.items():
        stored = [found for data in _holding(old, kind) for found in pattern.findall(data[kind])]
        for data in _holding(new, kind):
            for fresh in pattern.findall(data[kind]):
                kept = next((picture for picture in stored if _alike(picture, fresh)), fresh)
                data[kind] = data[kind].replace(fresh, kept)


def _holding(cell: NotebookNode, kind: str) -> list[NotebookNode]:
    return [output.data for output in cell.get("outputs", []) if kind in output.get("data", {})]


def _alike(*encoded: str) -> bool:
    try:
        old, new = (Image.open(io.BytesIO(base64.b64decode(e))).convert("RGBA") for e in encoded)
    except (OSError, ValueError):  # A damaged picture is replaced.
        return False
    if old.size != new.size:
        return False
    return max(ImageChops.difference(old, new).tobytes()) <= UNSEEN_DIFFERENCE
