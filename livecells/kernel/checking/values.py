"""Keeps what a case gave, and says whether two results are the same."""

import dataclasses
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from typing import Any

import numpy as np

_RELATIVE, _ABSOLUTE = 1e-6, 1e-9
_ROUNDING, _UNDERFLOW = 1e-14, 1e-300
_MAX_DEPTH = 20
MAX_YIELDED = 1000  # a generator may never end


@dataclasses.dataclass
class Record:
    """An object's content. The reader's class and the solution's are never the same class."""

    kind: str
    fields: dict[str, Any]


@dataclasses.dataclass
class Yielded:
    items: list[Any]


def frozen(value: Any, *, drain: bool = False, within: tuple[int, ...] = ()) -> Any:
    """A copy that later changes can't reach. Only with `drain` is a generator used up."""

    def inner(part: Any) -> Any:
        return frozen(part, drain=drain, within=(*within, id(value)))

    if isinstance(value, np.ndarray | set):
        return value.copy()
    if isinstance(value, str | int | float | type | np.generic):
        return value
    if id(value) in within or len(within) == _MAX_DEPTH:
        return "…"  # a list may hold itself
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(inner, value))
    if isinstance(value, dict):
        return {key: inner(part) for key, part in value.items()}
    if isinstance(value, Iterator):
        return Yielded([inner(item) for item in islice(value, MAX_YIELDED)]) if drain else value
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.compare]
    elif type(value).__module__ != "__main__":
        return value
    elif isinstance(value, Enum):
        names = ["name"]
    else:
        names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
        names = [name for name in names if not name.startswith("_")] or names
    return Record(type(value).__name__, {name: inner(getattr(value, name, None)) for name in names})


def is_plain(value: object) -> bool:
    """Numbers and text, and containers of them: data that has no behaviour of its own."""
    if isinstance(value, np.ndarray):
        return not value.dtype.hasobject
    if isinstance(value, list | tuple | set | dict) and type(value).__module__ == "builtins":
        return all(map(is_plain, value.items() if isinstance(value, dict) else value))
    return value is None or type(value) in (bool, int, float, str) or isinstance(value, np.generic)


def as_numbers(value: object) -> np.ndarray | None:
    try:
        array = np.asarray(value)
    except ValueError:  # ragged
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def parts_of(value: object) -> dict[Any, Any] | None:
    """What a container holds, by position, key or name."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, Yielded):
        value = value.items
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if isinstance(value, Record):
        return value.fields
    return value if isinstance(value, dict) else None


def family(value: object) -> object:
    """A list may stand for a tuple or an array, but not for a dict or a generator."""
    if isinstance(value, Record):
        return value.kind
    if isinstance(value, list | tuple | np.ndarray):
        return list
    return dict if isinstance(value, dict) else type(value)


def same(found: Any, wanted: Any, slack: float = 0) -> bool:
    a, b = as_numbers(found), as_numbers(wanted)
    if a is not None and b is not None:
        return a.shape == b.shape and bool(agreeing(a, wanted, slack).all())
    ours, theirs = parts_of(found), parts_of(wanted)
    if ours is None and theirs is None:
        equal = found == wanted
        return isinstance(equal, bool | np.bool_) and bool(equal)
    if ours is None or theirs is None or family(found) != family(wanted):
        return False
    # An object may keep more than the solution's does.
    whole = (
        ours.keys() >= theirs.keys() if isinstance(wanted, Record) else ours.keys() == theirs.keys()
    )
    return whole and all(same(ours[key], theirs[key], slack) for key in theirs)


def agreeing(found: np.ndarray, wanted: Any, slack: float = 0) -> np.ndarray:
    """Rounding error is forgiven, but 0 doesn't pass for a value that is meant to be tiny."""
    widest = np.inf if np.asarray(wanted).dtype.kind == "f" else 0.5
    wanted = np.asarray(wanted, float)
    with np.errstate(all="ignore"):
        size = np.where(np.isfinite(wanted), abs(wanted), 0)
        # A sum that should cancel leaves 0, or a residue that has only a few binary digits.
        zero = (size < _ABSOLUTE) & (np.frexp(size)[0] * 2**24 % 1 == 0)
        scale = np.max(size, where=~zero, initial=0) or 1.0
        floor = np.minimum(np.where(zero, _ABSOLUTE, _ROUNDING) * scale, _ABSOLUTE) + _UNDERFLOW
        near = abs(found - wanted) <= np.minimum(_RELATIVE * size + floor + slack, widest)
    return np.asarray(near | (found == wanted) | (np.isnan(found) & np.isnan(wanted)))


def is_finite(value: object) -> bool:
    if (numbers := as_numbers(value)) is not None:
        return bool(np.isfinite(numbers).all())
    return all(map(is_finite, (parts_of(value) or {}).values()))
