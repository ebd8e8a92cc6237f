"""Turns columns into a target and inputs: what becomes of text, gaps and serial numbers."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from lesson_code.files import limits
from lesson_code.files.columns import Column
from lesson_code.files.grid import listed
from lesson_code.files.limits import Refusal

_NAMES_A_ROW = re.compile(r"(?i:(.*[\W_])?(id|index))|.*[a-z]I[dD]|#")


@dataclass
class Encoder:
    """Reads columns in turn, and keeps track of the rows that are left and of what it did."""

    rows: np.ndarray
    gaps: str
    notes: list[str]
    mark: str | None

    def __post_init__(self) -> None:
        self.kept = np.ones(len(self.rows), bool)

    def target(self, column: Column, kind: str | None) -> tuple[np.ndarray, list[str] | None]:
        is_code = kind != "number" and re.search(r"(^|\0)0[0-9]+(\0|$)", column.text)
        classes = None
        if column.is_numeric and not is_code:
            values = column.numbers(self.mark)
            seen = np.unique(values[~np.isnan(values)])
            is_few = len(seen) <= min(12, max(2, len(values) / 2)) and not (seen % 1).any()
            if kind == "classes" or (is_few and not kind):
                classes = [f"{value + 0:.15g}" for value in seen]
                values = np.where(np.isnan(values), np.nan, seen.searchsorted(values))
        elif kind == "number" and column.count(kind="word"):
            raise Refusal(f"{column.name!r} can't be a number: it has {column.first(kind='word')}.")
        else:
            classes, values = self._categories(column)
        if len(classes or ()) > limits.CLASSES:
            example = f" It has {column.first(kind='word')}." if column.count(kind="word") else ""
            raise Refusal(
                f"The target, {column.name!r}, has over {limits.CLASSES} different values, too "
                f"many to be classes.{example} Choose another target."
            )
        self._mind_gaps(column, values, can_fill=False)
        return values, classes

    def input(self, column: Column) -> tuple[np.ndarray, list[str] | None] | None:
        """Its values and the names of its categories, if it has any. None if it is left out."""
        names, values = (
            (None, column.numbers(self.mark)) if column.is_numeric else self._categories(column)
        )
        known = values[~np.isnan(values)]
        if column.count(kind="gap") == len(values):
            reason = "is empty"
        elif names and (len(names) > limits.CATEGORIES or 4 < len(names) == len(known)):
            reason = f"has {len(names):,} different texts, such as {column.first(kind='word')}"
        elif _NAMES_A_ROW.fullmatch(column.name) and _are_serial_numbers(values):
            reason = "only numbers the rows"
        else:
            self._mind_gaps(column, values, can_fill=True)
            return values, names
        self.notes.append(f"Left out: {column.name!r}, which {reason}.")
        return None

    def encoded(
        self, column: Column, values: np.ndarray, names: list[str] | None
    ) -> list[tuple[str, np.ndarray]]:
        """The inputs that a column becomes, with its gaps filled."""
        if (empty := np.isnan(values)).all():
            raise Refusal(f"The column {column.name!r} is empty in every row that has a target.")
        if empty.any():
            known = values[~empty]
            usual = np.bincount(known.astype(np.intp)).argmax() if names else np.median(known)
            values[empty] = usual
            how = f"commonest, {names[int(usual)]!r}" if names else f"median, {usual:g}"
            where = listed(self.rows[self.kept][empty].tolist())
            self.notes.append(f"Gaps in {column.name!r} ({where}) now hold its {how}.")
        if np.ptp(values) == 0:
            self.notes.append(f"{column.name!r} is the same in every row, so it can't help.")
        if not names:
            return [(column.name, values)]
        places = range(len(names) == 2, len(names))  # one input is enough to tell two apart
        how = f"1 for {names[-1]!r} and 0 otherwise" if len(places) == 1 else ""
        how = how or f"{len(names)} inputs, each 1 for one of its texts and 0 otherwise"
        self.notes.append(f"{column.name!r} is text, so it became {how}.")
        return [(f"{column.name} = {names[i]}", (values == i) * 1.0) for i in places]

    def _categories(self, column: Column) -> tuple[list[str], np.ndarray]:
        names, values = column.categories()
        spellings = {_gist(name): name for name in names}
        odd = [name for name in names if spellings[_gist(name)] != name]
        if odd and len(names) <= limits.CLASSES:
            row = column.rows[column.cells.index(odd[0])]
            self.notes.append(
                f"In {column.name!r}, {odd[0]!r} (row {row}) and "
                f"{spellings[_gist(odd[0])]!r} count as different."
            )
        return names, values

    def _mind_gaps(self, column: Column, values: np.ndarray, can_fill: bool) -> None:
        empty = np.isnan(values) & self.kept
        if not empty.any() or (can_fill and self.gaps == "fill"):
            return
        where = listed(self.rows[empty].tolist())
        if self.gaps == "refuse":
            raise Refusal(
                f"The column {column.name!r} has no value in {where}. "
                'Set `gaps` to "drop" to leave such rows out, or to "fill".'
            )
        self.kept &= ~empty
        self.notes.append(f"Left out, with no {column.name!r}: {where}.")


def _gist(name: str) -> str:
    """Texts that share this may be one text, typed in two ways. But AA and Aa may be two genes."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _are_serial_numbers(values: np.ndarray) -> bool:
    return len(np.unique(values)) == len(values) and not (values % 1).any()
