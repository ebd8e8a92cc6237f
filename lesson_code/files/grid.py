"""Finds the table among a file's rows: its header, and what stands above and below it."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import NamedTuple

from lesson_code.files import limits
from lesson_code.files.cells import Row, read_cells
from lesson_code.files.columns import Column, is_number
from lesson_code.files.limits import Refusal

_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)


class Grid(NamedTuple):
    columns: list[Column]
    delimiter: str | None
    notes: list[str]


@lru_cache(maxsize=1)  # a demo opens its file again for every press
def read_grid(data: bytes, sheet: str | None) -> Grid:
    rows, delimiter, notes = read_cells(data, sheet)
    width = Counter(_filled(row) for row in rows[:200]).most_common(1)[0][0] if rows else 0
    if len(rows) < 2 or max(map(_filled, rows[:200])) < 2:
        raise Refusal("A table needs at least two rows and two columns: an input and a target.")
    limits.within(width, limits.COLUMNS, "columns")
    first, end = _first_row(rows, width), len(rows)
    while end > first + 2 and end > len(rows) - 20 and _is_footer(rows[first:end]):
        end -= 1
    for where, outside in ("above", rows[:first]), ("below", rows[end:]):
        if outside:
            words = " ".join(" ".join(outside[0][1]).split())
            notes.append(f"Left out, {where} the table: {listed(outside)} ({words[:40]!r}).")

    header, body = rows[first], rows[first + 1 : end]
    if _is_data(header, body):
        notes.append(f"Row {header[0]} holds numbers, not names, so the columns are numbered.")
        header, body = (
            (header[0], [f"column {i + 1}" for i in range(len(header[1]))]),
            [header, *body],
        )
    elif repeats := [row for row in body if row[1] == header[1]]:
        notes.append(f"Left out, as copies of the header: {listed(repeats)}.")
        body = [row for row in body if row[1] != header[1]]
    if not body:
        raise Refusal("The table has a header, but no rows under it.")
    limits.within(len(body), limits.ROWS, "rows")
    if delimiter:
        _check_lengths(header, body)
    limits.within(
        len(body) * max(len(cells) for _, cells in [header, *body]), limits.CELLS, "cells"
    )
    return Grid(_columns(header[1], body, notes), delimiter, notes)


def listed(rows: list[Row] | list[int]) -> str:
    numbers = [str(row if isinstance(row, int) else row[0]) for row in rows[:5]]
    more = f" and {len(rows) - 5:,} more" * (len(rows) > 5)
    return f"row{'s' * (len(rows) > 1)} {', '.join(numbers)}{more}"


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row[1])


def _first_row(rows: list[Row], width: int) -> int:
    """A title fills few cells, or fewer than the row of words that comes before the numbers."""
    first = next(i for i, row in enumerate(rows) if _filled(row) > max(1, width / 2))
    for i, (row, below) in enumerate(pairwise(rows[first : first + 20]), start=first):
        if any(map(is_number, below[1])) and not any(map(is_number, row[1])):
            return i if _filled(row) > _filled(rows[first]) else first
        if _filled(row) >= width:
            break
    return first


def _is_footer(table: list[Row]) -> bool:
    """Whether the last row is a note under the table, or its totals."""
    row = table[-1]
    place, words = next((i, cell.strip()) for i, cell in enumerate(row[1]) if cell.strip())
    if _SUMMARY.fullmatch(words):  # unless it is one of its column's usual values
        return not any(cells[place : place + 1] == [row[1][place]] for _, cells in table[:-1])
    is_first = not "".join(table[1][1][:place]).strip()
    return _filled(row) == 1 and is_first and not is_number(words)


def _is_data(header: Row, body: list[Row]) -> bool:
    """Names are words over numbers. pandas also counts them from 0, and people use years."""
    names = [name.strip() for name in header[1]]
    counted = [int(name) for name in names if re.fullmatch(r"[0-9]{1,4}", name)]
    counts_up = len(counted) > 1 and counted == list(range(counted[0], counted[-1] + 1))
    if counts_up and (counted[0] > 1900 or (counted[0] == 0 and len(counted) > 2)):
        return False
    under = zip_longest(*(cells for _, cells in body[:20]), fillvalue="")
    over_numbers = [n for n, cells in zip(names, under, strict=False) if any(map(is_number, cells))]
    return any(over_numbers) and all(is_number(name) for name in over_numbers if name)


def _check_lengths(header: Row, body: list[Row]) -> None:
    """A cell too few or too many would shift every later one into the wrong column."""
    names = header[1]
    if all(
        len(cells) == len(names) + 1 and cells[0] == str(n) for n, (_, cells) in enumerate(body, 1)
    ):
        names.insert(0, "")  # R numbers its rows in a column with no header
    least = max(i for i, name in enumerate(names, start=1) if name.strip())
    for number, cells in body:
        if len(cells) < least or "".join(cells[len(names) :]).strip():
            short = f"It stops before {names[min(len(cells), least - 1)].strip()!r}"
            long = "A cell that holds the separator needs quotation marks round it"
            raise Refusal(
                f"Row {number} has {len(cells)} cells, but the header, row {header[0]}, has "
                f"{len(names)}. {short if len(cells) < least else long}."
            )


def _columns(names: list[str], body: list[Row], notes: list[str]) -> list[Column]:
    numbers = [number for number, _ in body]
    columns: dict[str, Column] = {}
    everything = zip_longest(*(cells for _, cells in body), fillvalue="")
    for place, (name, cells) in enumerate(zip_longest(names, everything), start=1):
        text = _tidy("\0".join(map(str.strip, cells or [""] * len(body))))
        if text.count("\0") >= len(body):
            raise Refusal(f"Column {place} holds bytes that are not text.")
        if not (name := _tidy(name or "").strip()) and not text.strip("\0"):
            continue
        if not columns and re.fullmatch(r"(Unnamed: 0(\.\d)?)?", name) and place <= len(names):
            notes.append(f"Left out: column {place}, which has no name, so is taken as an index.")
            continue
        name = unique = name or f"column {place}"
        while unique in columns:
            unique += f" ({place})"
        columns[unique] = Column(unique, text, numbers)
        limits.within(len(columns), limits.COLUMNS, "columns")
    if len(columns) < 2:
        raise Refusal("A table needs at least two columns: an input and a target.")
    return list(columns.values())


def _tidy(text: str) -> str:
    """One spelling for text that looks the same."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())
