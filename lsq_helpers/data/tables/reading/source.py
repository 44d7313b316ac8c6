"""Get the contents of a user's file, within the size limits."""

import os
import re
from pathlib import Path

MAX_BYTES = 100_000_000
MAX_CELLS = 20_000_000
MAX_COLUMNS = 20_000

# On the few words in a table, each further code page is often mistaken for the Western one.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
SAVE_AGAIN = "Open it in your spreadsheet program and save it as .xlsx or as CSV UTF-8."

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Return the bytes of a file on this computer."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a file's name, like 'data.csv', not {type(path).__name__}.")
    if re.match(r"[a-zA-Z]{2,}://", str(path)):
        raise ValueError(f"{path} is a web address. Download the file, then give its path.")
    file = Path(os.path.expanduser(path)).absolute()
    if file.is_dir():
        raise IsADirectoryError(f"{file} is a folder. Give the path of a file inside it.")
    if not file.is_file():
        raise FileNotFoundError(f"There is no file at {file}. Check its name and its folder.")
    check_bytes(file.stat().st_size, "The file takes")
    return file.read_bytes()


def is_workbook(data: bytes) -> bool:
    """Go by the content, since exports often carry the wrong extension."""
    if data.startswith(_OLD_OFFICE):
        raise ValueError(f"This is an old .xls workbook, or one with a password. {SAVE_AGAIN}")
    return data.startswith(_ZIP)


def decode(data: bytes, encoding: str | None) -> str:
    import chardet

    encoding = (
        encoding
        or chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    )
    if encoding is None:
        raise ValueError(
            "This is not a text file, or it holds control characters such as NUL. "
            f'{SAVE_AGAIN} If you know its encoding, pass that, as in encoding="utf-8".'
        )
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"The text cannot be read as {encoding} ({error}). Pass the encoding that it was "
            'saved in, as in encoding="cp1251", or save it as CSV UTF-8.'
        ) from None


def check_bytes(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise _too_large(f"{subject} {size / 1e6:,.1f} MB", f"{MAX_BYTES / 1e6:,.0f} MB")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise _too_large("The table has too many cells", f"{MAX_CELLS:,} cells")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise _too_large(f"A row has {count:,} cells", f"{MAX_COLUMNS:,} columns")


def _too_large(problem: str, limit: str) -> ValueError:
    return ValueError(
        f"{problem}, and the limit is {limit}. Save a part of it, or read it with pandas."
    )
