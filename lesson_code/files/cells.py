"""From a file's bytes to rows of text."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from lesson_code.files import limits
from lesson_code.files.libraries import library
from lesson_code.files.limits import Refusal

Row: TypeAlias = tuple[int, list[str]]  # its number, as a spreadsheet shows it, and its cells

_LAST_ROW = 1_048_576  # of a spreadsheet, which counts its empty rows too
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old .xls file, or a workbook with a password",
    b"\x1f\x8b": "a .gz archive",
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet file",
}
_SAVE = 'Save the table as "CSV UTF-8" or as .xlsx.'
_WESTERN = 'Read as Western European text. If names look wrong, save it as "CSV UTF-8".'


class Cells(NamedTuple):
    rows: list[Row]  # all but the empty ones
    delimiter: str | None  # None for a workbook
    notes: list[str]


def read_cells(data: bytes, sheet: str | None) -> Cells:
    for start, kind in _NOT_TABLES.items():
        if data.startswith(start):
            raise Refusal(f"This is {kind}. {_SAVE}")
    if data.startswith(b"PK\x03\x04"):
        with limits.read_as("an .xlsx workbook"), warnings.catch_warnings(action="ignore"):
            return _from_workbook(data, sheet)
    with limits.read_as("a table"):
        return _from_text(data)


def _from_text(data: bytes) -> Cells:
    from_bytes = library("charset_normalizer").from_bytes
    # Left to choose freely, it takes short files for Korean. Excel saves one of these three.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=9)
    if not readings:
        raise Refusal(f"This is not a text file, or not in an encoding that is known. {_SAVE}")
    reading = min(readings, key=lambda reading: reading.encoding == "cp1252")
    text = str(reading).removeprefix("\ufeff")
    notes = [_WESTERN] * (reading.encoding == "cp1252" and not text.isascii())
    # A tie goes to the earlier one, since commas and spaces also stand inside cells.
    delimiter = max("\t;|,", key=lambda delimiter: _rows_alike(text, delimiter))
    delimiter = delimiter if _rows_alike(text, delimiter) else " "
    return Cells(_gathered(_split(text, delimiter)), delimiter, notes)


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    lines, row = io.StringIO(text, newline=""), 0
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            row += 1
            yield cells
    except csv.Error as error:
        raise Refusal(
            f"Row {row + 1} can't be read: check its quotation marks. ({error})"
        ) from None


def _rows_alike(text: str, delimiter: str) -> int:
    """How many of the first rows a delimiter cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    with suppress(Refusal):
        widths.update(len(row) for row in islice(_split(text[:300_000], delimiter), 100))
    return max((times for width, times in widths.items() if width > 1), default=0)


def _from_workbook(data: bytes, name: str | None) -> Cells:
    if "xl/workbook.xml" not in limits.unzip(data).namelist():
        raise Refusal(f"This is a zip archive, but not an .xlsx workbook. {_SAVE}")
    options = {"read_only": True, "data_only": True, "keep_links": False}
    with closing(library("openpyxl").load_workbook(io.BytesIO(data), **options)) as book:
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        names = ", ".join(map(repr, sheets))
        if name and name not in sheets:
            raise Refusal(f"There is no sheet {name!r}. The sheets are {names}.")
        shown = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
        for title in [name] if name else shown:
            sheets[title].reset_dimensions()  # some programs write them wrongly
            rows = _gathered([*map(_as_text, row)] for row in sheets[title].values)
            if any(sum(map(bool, cells)) > 1 for _, cells in rows[-100:]):
                note = f"This is the sheet {title!r}. For another of {names}, set `sheet`."
                return Cells(rows, None, [note] * (len(sheets) > 1))
    return Cells([], None, [])


def _as_text(value: Any) -> str:
    """A cell as a CSV would hold it. 1.234 gains a 0, so that nobody takes it for 1,234."""
    if isinstance(value, bool):
        return str(value).upper()
    text = "" if value is None else str(value)
    return text + "0" if isinstance(value, float) and re.search(r"\.\d{3}$", text) else text


def _gathered(rows: Iterable[list[str]]) -> list[Row]:
    kept, n_cells = [], 0
    for number, cells in enumerate(rows, start=1):
        n_cells += len(cells)
        if "".join(cells).strip():
            kept.append((number, cells))
        if number % 20_000 == 0:
            print(f"Reading row {number:,}", end="\r", flush=True)
        if n_cells > limits.CELLS or len(kept) > limits.ROWS + 100 or number > 2 * _LAST_ROW:
            limits.within(n_cells, limits.CELLS, "cells")
            limits.within(number, limits.ROWS, "rows")
    if kept and number >= 20_000:
        print(f"Read to row {number:,}.".ljust(24))
    return kept
