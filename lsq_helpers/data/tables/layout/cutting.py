"""Cut the table out of a file's rows: names, units and data, without titles and remarks."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice, takewhile

from lsq_helpers.data.tables.cells import NAMED_GAP, Row, as_shown, is_value, unit_text
from lsq_helpers.data.tables.column import Column
from lsq_helpers.data.tables.layout.header import Top
from lsq_helpers.data.tables.layout.remarks import (
    COMMENT_MARKS,
    is_comment,
    names_in_comment,
    without_footer,
)
from lsq_helpers.data.tables.note import COMMENTS, SUBHEADINGS, TITLES, Note
from lsq_helpers.data.tables.options import Options
from lsq_helpers.data.tables.reading.delimited import SPACES
from lsq_helpers.data.tables.reading.source import check_cells, check_columns
from lsq_helpers.language import _

TOP_ROWS = 200


def cut_columns(
    rows: Iterable[Row], sep: str, options: Options, note: Note, row_names: bool = False
) -> list[Column]:
    """Return the table's columns as text. `sep` is empty for a workbook."""
    rows, header, spaced = iter(rows), options.header, sep.startswith(SPACES)
    given_names = _row_at(rows, header + 1) if type(header) is int else None
    comments: list[Row] = []
    content = _content(_chosen(rows, options), comments, options)
    top = Top([row.stripped() for row in islice(content, TOP_ROWS + 1)], options, spaced)
    if not top.rows:
        raise _no_data()
    names = given_names or _find_names(top, comments, sep, options)
    if names:
        body = [row for row in top.rows if row.number > names.number]
    else:
        body = list(dropwhile(top.is_title, top.rows))
    if not body:
        raise _no_data()
    above = [row for row in top.rows if row.number < (names or body[0]).number]
    if not given_names:
        _tell_names(names, above, body[0], options, note)
    units = _take_units(body, top, options, note) if names else []
    if not body:
        raise _no_data()
    labels = _labels(names, body, row_names, note) if names else [""] * _usual_width(body)

    data: Iterable[Row] = without_footer(chain(body, content), top, options, note)
    if options.rows is not None:
        data = (row for row in data if row.number in options.rows)
    width = len(labels)
    # A row may stop short of trailing remarks. Short of a number, we cannot tell which it lacks.
    shortest = width if spaced else max(top.value_columns, default=0) + 1
    if options.ragged:
        data = list(data)
        width, shortest = max([width, *(len(row.cells) for row in data)]), 0
    numbers, cells = _gather(data, width, min(shortest, width), options)
    if not numbers:
        raise _no_data()
    comments = [row for row in comments if not names or row.number != names.number]
    note.leave_out(TITLES, [row for row in comments if names and row.number < names.number])
    note.leave_out(COMMENTS, [row for row in comments if not names or row.number > names.number])

    labels, units = labels + [""] * width, units + [""] * width
    texts = {j: list(map(str.strip, cells[j::width])) for j in range(width)}
    used = [j for j in texts if labels[j] or any(texts[j])]
    unique_names = zip(used, _unique_names([labels[j] for j in used]), strict=True)
    return [Column(name, texts[j], numbers, units[j]) for j, name in unique_names]


def _no_data() -> ValueError:
    return ValueError(_("There are no rows of data. Check the file, and any choice of rows."))


def _row_at(rows: Iterator[Row], number: int) -> Row:
    row = next((row for row in rows if row.number >= number), None)
    if row is None or row.number != number or not "".join(row.cells).strip():
        message = _("header={header} points at row {row}, which is empty.")
        raise ValueError(message.format(header=number - 1, row=number))
    return row.stripped()


def _chosen(rows: Iterator[Row], options: Options) -> Iterator[Row]:
    """Apply the caller's options. Rows above the chosen ones stay, since the names are there."""
    if options.skip_rows:
        rows = (row for row in rows if row.number not in options.skip_rows)
    if wanted := options.rows:
        first, last = (
            (wanted[0], wanted[-1]) if isinstance(wanted, range) else (min(wanted), max(wanted))
        )
        rows = takewhile(lambda row: row.number <= last, rows)
        rows = (row for row in rows if row.number < first or row.number in wanted)
    if gaps := {str(gap).strip() for gap in options.gaps} - {""}:
        rows = (
            Row(number, [NAMED_GAP + cell if cell.strip() in gaps else cell for cell in cells])
            for number, cells in rows
        )
    return rows


def _content(rows: Iterator[Row], comments: list[Row], options: Options) -> Iterator[Row]:
    """Leave out empty rows, and move comments to `comments`."""
    width = 0
    for row in rows:
        text = "".join(row.cells).strip()
        if (
            text.startswith(COMMENT_MARKS)
            and row.number not in options.keep_rows
            and is_comment(row.stripped().cells, width)
        ):
            comments.append(row)
        elif text:
            width = len(row.cells)
            check_columns(width)
            yield row


def _find_names(top: Top, comments: list[Row], sep: str, options: Options) -> Row | None:
    untitled = next(dropwhile(top.is_title, top.rows), None)
    if untitled is None or options.header in (None, False):
        return None
    # Names are often typed with spaces above numbers that were pasted with tabs.
    typed = next((row for row in top.rows if row.number == untitled.number - 1), None)
    if typed is None or len(_respaced(typed, len(untitled.cells))) == len(typed.cells):
        typed = None
    elif not any(map(is_value, untitled.cells)) or (sep != "\t" and options.header is not True):
        typed = None
    if options.header is True:
        return typed or untitled
    comment = next((row for row in reversed(comments) if row.number < top.rows[0].number), None)
    names = top.find_header() or typed or names_in_comment(comment, untitled)
    if names is None:
        top.refuse_numbered_header(untitled)
    return names


def _respaced(names: Row, width: int) -> list[str]:
    words = re.split(r"[\s,;]+(?![\s(\[])", names.cells[0])
    fits = len(names.cells) == 1 and len(words) == width and not any(map(is_value, words))
    return words if fits else names.cells


def _labels(names: Row, body: list[Row], row_names: bool, note: Note) -> list[str]:
    labels = _respaced(names, _usual_width(body))
    if labels != names.cells:
        message = _(
            "The names in row {row} were split at spaces. If it is a title, pass header=False."
        )
        note.say(message.format(row=names.number))
    elif row_names and all(len(row.cells) == len(labels) + 1 for row in body):
        if any(row.cells[-1] for row in body):
            note.say(_("The names are one short, so they were put over the last columns, as in R."))
            return ["", *labels]
    return labels


def _tell_names(
    names: Row | None, above: list[Row], first: Row, options: Options, note: Note
) -> None:
    note.leave_out(TITLES, above)
    if options.header != "auto":
        return
    if not names:
        message = _(
            "No row of names was found, so the data start in row {row}. If that row holds "
            "the names, pass header={header}."
        )
        note.say(message.format(row=first.number, header=first.number - 1))
    elif any(map(is_value, names.cells)) and not above:
        message = _("Row {row} was taken for the names. If it is data, pass header=False.")
        note.say(message.format(row=names.number))
    elif above:
        message = _(
            "The names are in row {row}, as with header={header}, which counts the rows above them."
        )
        note.say(message.format(row=names.number, header=names.number - 1))


def _take_units(body: list[Row], top: Top, options: Options, note: Note) -> list[str]:
    """Remove a row of units from `body`, with any headings beside it, and return the units."""
    headings = top.headings(body)
    del body[: len(headings)]
    row = next(
        (row for row in headings if top.is_units(row) and any(map(unit_text, row.cells))), None
    )
    note.leave_out(SUBHEADINGS, [heading for heading in headings if heading is not row])
    if row is None:
        return []
    message = _("Row {row} was taken for units. If it is data, pass {option}.")
    note.say(message.format(row=row.number, option=options.to_keep([row.number])))
    if row is not headings[0]:
        message = _("If row {row} holds the better names, pass header={header}.")
        note.say(message.format(row=headings[0].number, header=headings[0].number - 1))
    return list(map(unit_text, row.cells))


def _usual_width(rows: list[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _gather(
    rows: Iterable[Row], width: int, shortest: int, options: Options
) -> tuple["array[int]", list[str]]:
    """Return the rows' numbers, and their cells in one flat list."""
    numbers = array("q")
    flat: list[str] = []
    for number, cells in rows:
        if len(cells) != width:
            if len(cells) < shortest or "".join(cells[width:]).strip():
                message = _(
                    "Row {row} does not have the table's {width} cells: it has {count}. Put "
                    "quotation marks round a cell that holds the separator, and write NA for a "
                    "missing value. Or pass {skip} if the row is not data, ragged=True if rows "
                    "differ only at their ends, or sep= if the columns were found wrongly."
                )
                skip = options.to_skip([number])
                raise ValueError(
                    message.format(row=number, width=width, count=len(cells), skip=skip)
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
