"""Numbers that remember how they were worked out, so that NumPy can write out its own sums."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .notation import number

Source = tuple[str, tuple[int, ...]]  # an array's name, and a place in it

_SUM, _PRODUCT, _SINGLE = range(3)


def _operator(
    sign: str, rank: int, work: Callable[[Any, Any], Any], *, swapped: bool = False
) -> Callable[["Term", Any], Any]:
    def combine(term: "Term", other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented  # NumPy then takes the entries one at a time
        a, b = (as_term(other), term) if swapped else (term, as_term(other))
        left = a.text if a.rank >= rank else f"({a.text})"
        right = b.text if b.rank > rank and not b.text.startswith("−") else f"({b.text})"
        return Term(work(a.value, b.value), f"{left}{sign}{right}", a.sources | b.sources, rank)

    return combine


@dataclass(frozen=True, eq=False)
class Term:
    """A value, its arithmetic in writing, and the entries that went into it."""

    value: np.float64
    text: str
    sources: frozenset[Source] = frozenset()
    rank: int = _SINGLE  # how tightly its last operation binds

    __add__ = _operator(" + ", _SUM, operator.add)
    __radd__ = _operator(" + ", _SUM, operator.add, swapped=True)
    __sub__ = _operator(" − ", _SUM, operator.sub)
    __rsub__ = _operator(" − ", _SUM, operator.sub, swapped=True)
    __mul__ = _operator("×", _PRODUCT, operator.mul)
    __rmul__ = _operator("×", _PRODUCT, operator.mul, swapped=True)
    __truediv__ = _operator(" / ", _PRODUCT, operator.truediv)
    __rtruediv__ = _operator(" / ", _PRODUCT, operator.truediv, swapped=True)


def as_term(value: Any, *sources: Source) -> Term:
    """A number as it stands."""
    if isinstance(value, Term):
        return value
    return Term(np.float64(value), number(float(value)), frozenset(sources))


def as_terms(name: str, array: np.ndarray) -> np.ndarray:
    """An array whose entries each know their place in it."""
    terms = np.empty(array.shape, dtype=object)
    for place in np.ndindex(array.shape):
        terms[place] = as_term(array[place], (name, place))
    return terms
