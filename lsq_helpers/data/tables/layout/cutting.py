"""Cut the table out of a file's rows: names and data, without titles, comments and notes."""

import re
from array import array
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import Literal

from lsq_helpers.data.tables.cells import Row, as_shown, is_value, kind_of
from lsq_helpers.data.tables.column import Column
from lsq_helpers.data.tables.layout.header import Top, is_units
from lsq_helpers.data.tables.reading.source import check_cells, check_columns

Header = Literal["auto"] | bool | int | None

TOP_ROWS = 200
FOOTER_ROWS = 20

_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|summe|gesamt|totale|totaal|suma):?", re.I
)
COMMENT_MARKS = ("#", "%", "```", "//")
_NOTE = re.compile(r"(sources?|notes?):", re.IGNORECASE)


def cut_columns(rows: Iterable[Row], header: Header, *, spaced: bool = False) -> list[Column]:
    """Return the table's columns as text. In a `spaced` file, no row may be short."""
    rows = iter(rows)
    given_names = _row_at(rows, header + 1) if type(header) is int else None
    comments: deque[Row] = deque(maxlen=1)
    content = _content(rows, comments)
    first = list(islice(content, 1))
    comment_above = comments[0] if comments else None
    top = Top([_stripped(row) for row in chain(first, islice(content, TOP_ROWS))])
    untitled = list(dropwhile(top.is_title, top.rows))
    if not untitled and not given_names:
        raise _no_data()

    if header == "auto":
        names = top.find_header() or _names_in_comment(comment_above, untitled[0])
    else:
        names = untitled[0] if header is True else given_names
    body = [row for row in top.rows if row.number > names.number] if names else untitled
    if names and body and top.value_columns and is_units(body[0]):
        del body[0]
    if not body:
        raise _no_data()

    width = len(names.cells) if names else _usual_width(body)
    # A row may stop short of trailing remarks. Short of a number, we cannot tell which it lacks.
    shortest = width if spaced else max(top.value_columns, default=0) + 1
    numbers, cells = _gather(
        _without_footer(chain(body, content), top), width, min(shortest, width)
    )
    if not numbers:
        raise _no_data()
    labels = names.cells if names else [""] * width
    texts = [(label, list(map(str.strip, cells[j::width]))) for j, label in enumerate(labels)]
    texts = [(label, text) for label, text in texts if label or any(text)]
    unique_names = _unique_names([label for label, _ in texts])
    columns = [
        Column(name, text, numbers) for name, (_, text) in zip(unique_names, texts, strict=True)
    ]
    _refuse_summary_rows(columns)
    return columns


def _no_data() -> ValueError:
    return ValueError("There are no rows of data. Check that the file was saved in full.")


def _stripped(row: Row) -> Row:
    return Row(row.number, [cell.strip() for cell in row.cells])


def _row_at(rows: Iterator[Row], number: int) -> Row:
    row = next((row for row in rows if row.number >= number), None)
    if row is None or row.number != number or not "".join(row.cells).strip():
        raise ValueError(f"header={number - 1} points at row {number}, which is empty.")
    return _stripped(row)


def _content(rows: Iterator[Row], comments: deque[Row]) -> Iterator[Row]:
    """Leave out empty rows, and move comments to `comments`."""
    width = 0
    for row in rows:
        text = "".join(row.cells).strip()
        if text.startswith(COMMENT_MARKS) and _is_comment(_stripped(row).cells, width):
            comments.append(row)
        elif text:
            width = len(row.cells)
            check_columns(width)
            yield row


def _is_comment(cells: list[str], width_above: int) -> bool:
    """Data can start with # too, as in "#3, 1.5" and "#N/A, 2"."""
    first, *rest = cells
    if first.startswith("%"):
        return not width_above and (first == "%" or first.startswith("% "))
    if first == "#" or first.startswith(("# ", "```", "//")):
        return True
    if not first or re.match(r"#(\d|[A-Z/0]+[!?]|N/A)", first) or any(map(is_value, rest)):
        return False
    return " " in first or not rest or len(cells) != width_above


def _names_in_comment(comment: Row | None, first: Row) -> Row | None:
    """NumPy and many instruments write the header as the last comment."""
    if comment is None or comment.cells[0].startswith("`"):
        return None
    cells = _stripped(comment).cells
    if cells[0] in COMMENT_MARKS and len(cells) > len(first.cells):
        del cells[0]
    if len(cells) != len(first.cells) or any(map(is_value, cells)):
        return None
    return Row(comment.number, [re.sub(r"^[#/]+ *(?! |of |$)", "", cells[0]), *cells[1:]])


def _usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _without_footer(rows: Iterator[Row], top: Top) -> Iterator[Row]:
    """Leave out notes below the data. It takes two signs to make a row a note, or a keyword."""
    last = deque(islice(rows, FOOTER_ROWS))
    for row in rows:
        last.append(row)
        yield last.popleft()
    tail = [_stripped(row) for row in last]
    end = len(tail)
    for i in range(len(tail) - 1, 0, -1):
        label, *rest = filter(None, tail[i].cells)
        after_gap = tail[i].number > tail[i - 1].number + 1
        # Where the first column holds values, a sentence cannot be a row's label.
        cannot_be_label = top.used[0] in top.value_columns
        is_sentence = len(" ".join([label, *rest]).split()) > 2 or ":" in label
        if _NOTE.match(label):
            end = i
        elif any(map(is_value, rest)) or kind_of(label) != "word" or label[0].isdigit():
            break
        elif top.value_columns and after_gap + cannot_be_label + is_sentence >= 2:
            end = i if after_gap or not rest else end
    yield from tail[:end]


def _gather(rows: Iterator[Row], width: int, shortest: int) -> tuple["array[int]", list[str]]:
    """Return the rows' numbers, and their cells in one flat list."""
    numbers = array("l")
    flat: list[str] = []
    for number, cells in rows:
        if len(cells) != width:
            if len(cells) < shortest or "".join(cells[width:]).strip():
                raise ValueError(
                    f"Row {number} does not have the table's {width} cells: it has {len(cells)}. "
                    "Put quotation marks round a cell that holds the separator, and write NA for "
                    "a missing value. If the columns were found wrongly, pass sep= or header=."
                )
            cells = cells[:width] + [""] * (width - len(cells))
        numbers.append(number)
        flat += cells
        check_cells(len(flat))
    return numbers, flat


def _unique_names(labels: list[str]) -> list[str]:
    """Name the unnamed by position, and number repeats as pandas does: x, x.1, x.2."""
    labels = [" ".join(as_shown(text).split()) or f"column_{j}" for j, text in enumerate(labels, 1)]
    taken = set(labels)
    repeats: Counter[str] = Counter()
    names = []
    for label in labels:
        name = label
        while repeats[label] and name in taken:
            name = f"{label}.{repeats[label]}"
            repeats[label] += name in taken
        repeats[label] += 1
        taken.add(name)
        names.append(name)
    return names


def _refuse_summary_rows(columns: list[Column]) -> None:
    """A row of totals would be fitted as one more point, and a far-out one."""
    for column in columns:
        label = column.cells[-1]
        if _SUMMARY.fullmatch(label) and column.cells.count(label) == 1:
            raise column.fault(
                len(column.cells) - 1,
                "looks like the label of a row of totals or averages. Delete that row, or "
                "change the label if the row is data.",
            )
        if label:
            return
