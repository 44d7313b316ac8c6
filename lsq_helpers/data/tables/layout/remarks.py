"""Tell comments among the rows, and notes below them, from data."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from lsq_helpers.data.tables.cells import Row, is_value, kind_of
from lsq_helpers.data.tables.layout.header import Top
from lsq_helpers.data.tables.note import FOOTNOTES, Note
from lsq_helpers.data.tables.options import Options

FOOTER_ROWS = 20
COMMENT_MARKS = ("#", "%", "```", "//")

_NOTE = re.compile(r"(sources?|notes?|quelle|fuente|备?注|(资料|数据)?来源) ?[:：]", re.IGNORECASE)


def is_comment(cells: list[str], width_above: int) -> bool:
    """Data can start with # too, as in "#3, 1.5" and "#N/A, 2"."""
    first, *rest = cells
    if first.startswith("%"):
        return not width_above and (first == "%" or first.startswith("% "))
    if first == "#" or first.startswith(("# ", "```", "//")):
        return True
    if not first or re.match(r"#(\d|[A-Z/0]+[!?]|N/A)", first) or any(map(is_value, rest)):
        return False
    return " " in first or not rest or len(cells) != width_above


def names_in_comment(comment: Row | None, first: Row) -> Row | None:
    """NumPy and many instruments write the header as the last comment."""
    if comment is None or comment.cells[0].startswith("`"):
        return None
    cells = comment.stripped().cells
    if cells[0] in COMMENT_MARKS and len(cells) > len(first.cells):
        del cells[0]
    if len(cells) != len(first.cells) or any(map(is_value, cells)):
        return None
    return Row(comment.number, [re.sub(r"^[#/]+ *(?! |of |$)", "", cells[0]), *cells[1:]])


def without_footer(rows: Iterator[Row], top: Top, options: Options, note: Note) -> Iterator[Row]:
    """Leave out notes below the data. It takes two signs to make a row a note, or a keyword."""
    last = deque(islice(rows, FOOTER_ROWS))
    for row in rows:
        last.append(row)
        yield last.popleft()
    tail = [row.stripped() for row in last]
    end = len(tail)
    for i in range(len(tail) - 1, 0, -1):
        if tail[i].number in options.keep_rows:
            break
        label, *rest = filter(None, tail[i].cells)
        after_gap = tail[i].number > tail[i - 1].number + 1
        # Where the first column holds values, a sentence cannot be a row's label.
        cannot_be_label = top.used[0] in top.value_columns
        is_sentence = len(" ".join([label, *rest]).split()) > 2 or ":" in label
        is_punctuated = bool(re.search(r": |[：。]", label))
        if _NOTE.match(label):
            end = i
        elif any(map(is_value, rest)) or kind_of(label) != "word" or label[0].isdigit():
            break
        elif top.value_columns and after_gap + cannot_be_label + is_sentence + is_punctuated >= 2:
            end = i if after_gap or not rest else end
    note.leave_out(FOOTNOTES, tail[end:])
    yield from tail[:end]
