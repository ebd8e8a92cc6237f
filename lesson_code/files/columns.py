"""Reads one column's text as numbers, however its country writes them, or as categories."""

import re
from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from lesson_code.files.limits import Refusal

_GAP = re.compile(r"|[-–—?.]|n/?a|nan|null|none|<na>|#(n/a|div/0!|value!|ref!|num!|name\?)", re.I)
_GAPS = re.compile(rf"\0(?:{_GAP.pattern})(?=\0|\Z)", re.I)
_UNITS = "%$€£¥₹"
_SIGNS = str.maketrans("−–(", "---", f"{_UNITS} '’)")
_ONES = str.maketrans("23456789", "1" * 8)
_LARGEST = 1e100


def _number_with(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:,\d\d)*(?:[{thousands} '’]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+−]?\d+)?"
    unit = f"(?: ?[{_UNITS}] ?)?"
    return re.compile(rf"(?:[-+−–]?{unit}|{unit}[-−]){digits}{unit}|\({unit}{digits}{unit}\)", re.A)


_NUMBERS = {".": _number_with(".", ","), ",": _number_with(",", ".")}


class Form(NamedTuple):
    """How a cell is written."""

    kind: str  # a number, a gap or a word
    mark: str = ""  # the decimal mark that a number needs: ".", ",", or "?" if either would do
    unit: str = ""


@lru_cache(maxsize=50_000)
def _form(cell: str) -> Form:
    marks = [mark for mark, form in _NUMBERS.items() if len(cell) < 400 and form.fullmatch(cell)]
    if not marks:
        return Form("gap" if _GAP.fullmatch(cell) else "word")
    mark = marks[0] if len(marks) == 1 else "?" if "." in cell or "," in cell else ""
    return Form("number", mark, "".join(unit for unit in _UNITS if unit in cell))


def is_number(cell: str) -> bool:
    return _form(" ".join(cell.split())).kind == "number"


class Column:
    """A named column. Its cells are kept as one text, which is small and quick to search."""

    def __init__(self, name: str, text: str, rows: list[int]) -> None:
        self.name, self.text, self.rows = name, text, rows

    @property
    def cells(self) -> list[str]:
        return self.text.split("\0")

    @cached_property
    def forms(self) -> Counter[Form]:
        """With most digits made 1, even a long column has few spellings to look at."""
        found: Counter[Form] = Counter()
        for cell, times in Counter(self.text.translate(_ONES).split("\0")).items():
            found[_form(cell)] += times
        return found

    def count(self, **like: str) -> int:
        return sum(times for form, times in self.forms.items() if form._replace(**like) == form)

    def first(self, **like: str) -> str:
        """The first such cell and its row, for a message."""
        wanted, cells = {form._replace(**like) for form in self.forms}, self.cells
        at = next(i for i, cell in enumerate(cells) if _form(cell) in wanted)
        return f"{cells[at][:40]!r} in row {self.rows[at]}"

    @cached_property
    def is_numeric(self) -> bool:
        """A few words among many numbers are a slip, which `numbers` will point out."""
        words = self.count(kind="word")
        return words <= self.count(kind="number") > 0 and words < max(5, len(self.rows) / 20)

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some of its numbers can't do without."""
        return {form.mark for form in self.forms if self.is_numeric} - {"", "?"}

    def numbers(self, files_mark: str | None) -> np.ndarray:
        """NaN stands for a gap. `files_mark` settles 1,234, which could be about 1 or 1000."""
        units = sorted({form.unit for form in self.forms if form.kind == "number"})
        self._check(files_mark, units)
        mark = next(iter(self.marks), files_mark or ".")
        text = _GAPS.sub("\0nan", "\0" + self.text)[1:] if self.count(kind="gap") else self.text
        text = text.replace("," if mark == "." else ".", "").replace(",", ".").translate(_SIGNS)
        values: np.ndarray = np.array(text.split("\0"), float) / (100 if units == ["%"] else 1)
        if (huge := np.flatnonzero(abs(values) > _LARGEST)).size:
            place = f"{self.cells[huge[0]][:40]!r} in row {self.rows[huge[0]]}"
            raise Refusal(f"The column {self.name!r} holds {place}, which is too large to use.")
        return values

    def _check(self, files_mark: str | None, units: list[str]) -> None:
        if self.count(kind="word"):
            problem = f"holds numbers, but also {self.first(kind='word')}"
            advice = "Mend that cell, or name the column in `leave_out`"
        elif len(self.marks) > 1:
            problem = f"holds both {self.first(mark='.')} and {self.first(mark=',')}"
            advice = "Write all its numbers with the same decimal mark"
        elif self.count(mark="?") and not files_mark:
            problem = f"holds {self.first(mark='?')}, which may have decimals or thousands"
            advice = 'Set `decimal` to "." or ",", whichever is the decimal mark'
        elif len(set(units) - {""}) > 1 or units == ["", "%"]:
            one, other = (self.first(kind="number", unit=unit) for unit in units[-2:])
            problem, advice = f"holds both {one} and {other}", "Give all its numbers the same unit"
        else:
            return
        raise Refusal(f"The column {self.name!r} {problem}. {advice}.")

    def categories(self) -> tuple[list[str], np.ndarray]:
        """Its different texts, in order, and each row's place among them, or NaN if it's empty."""
        cells = self.cells
        names = sorted(set(cells) - {""})
        places = {name: float(place) for place, name in enumerate(names)} | {"": np.nan}
        return names, np.array([places[cell] for cell in cells])
