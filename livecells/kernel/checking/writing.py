"""Writes a value briefly, as HTML, with the entries that are wrong marked."""

from typing import Any

import numpy as np

from livecells.kernel.advice.fault import is_function, kind_of
from livecells.kernel.checking.values import (
    Record,
    Yielded,
    agreeing,
    as_numbers,
    family,
    parts_of,
    same,
)
from livecells.kernel.markup import escape, shorten

_UNJUDGED: Any = ...
_MAX_PARTS = 8
# Stand-ins for the tags, so that text is measured and escaped before it holds any.
_OPEN, _CLOSE = "\ue000", "\ue001"


def write(value: object, wanted: Any = _UNJUDGED, digits: int = 4, name: str = "") -> str:
    text = _hang(f"{name} = " if name else "", _text(value, wanted, digits))
    return escape(text).replace(_OPEN, "<mark>").replace(_CLOSE, "</mark>")


def brief(value: object) -> str:
    """On one line, for a sentence."""
    return f"`{shorten(' '.join(_text(value, _UNJUDGED, 6).split()), 80)}`"


def digits_to_tell(found: object, wanted: object) -> int:
    """Enough figures that each wrong number looks wrong."""
    a, b = as_numbers(found), as_numbers(wanted)
    if a is not None and b is not None and a.shape == b.shape:
        wrong = ~agreeing(a, wanted)
        pairs = list(zip(a[wrong][:50], b[wrong][:50], strict=True))
        return next(
            (n for n in range(4, 9) if all(f"{x:.{n}g}" != f"{y:.{n}g}" for x, y in pairs)), 9
        )
    ours, theirs = parts_of(found) or {}, parts_of(wanted) or {}
    return max(
        (digits_to_tell(ours[k], theirs[k]) for k in list(ours)[:50] if k in theirs), default=4
    )


def kind_of_result(value: object) -> str:
    if isinstance(value, Record):
        return f"an object of the class `{value.kind}`"
    return "a generator" if isinstance(value, Yielded) else kind_of(value)


def _text(value: object, wanted: Any, digits: int, depth: int = 0) -> str:
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.ndim:
        return _array(value, wanted, digits)
    if (parts := parts_of(value)) is not None and depth < 4:
        return _container(value, parts, wanted, digits, depth)
    text = _single(value, digits)
    is_wrong = wanted is not _UNJUDGED and depth and not same(value, wanted)
    return f"{_OPEN}{text}{_CLOSE}" if is_wrong else text


def _single(value: object, digits: int) -> str:
    if isinstance(value, np.generic | np.ndarray) and not value.ndim:
        value = value.item()
    if isinstance(value, float):
        figures = max(digits, len(f"{abs(value):.0f}")) if abs(value) < 1e9 else digits
        return f"{value + 0.0:.{figures}g}"
    if is_function(value):
        return f"<the function {getattr(value, '__name__', '')}>"
    try:
        return shorten(repr(value), 200).replace(_OPEN, "").replace(_CLOSE, "")
    except Exception:  # the reader's own __repr__, or a whole number too long to write
        return f"<{type(value).__name__}>"


def _array(array: np.ndarray, wanted: Any, digits: int) -> str:
    numbers = None if wanted is _UNJUDGED else as_numbers(wanted)
    comparable = numbers is not None and numbers.shape == array.shape
    right = agreeing(array.astype(float), wanted) if comparable else np.ones(array.shape, bool)
    texts: dict[int, str] = {}

    def lay_out(entry: Any) -> str:
        places = np.arange(array.size).reshape(array.shape)
        options: Any = {"int": entry}
        return np.array2string(
            places, 10_000, separator=", ", formatter=options, threshold=30, edgeitems=2
        )

    def padded(place: int) -> str:
        column = [text for at, text in texts.items() if (at - place) % array.shape[-1] == 0]
        text = texts[place]
        return " " * (max(map(len, column)) - len(text)) + (
            text if right.flat[place] else f"{_OPEN}{text}{_CLOSE}"
        )

    lay_out(lambda place: texts.setdefault(place, _single(array.flat[place], digits)))
    return lay_out(padded).replace("...", "…")


def _container(value: object, parts: dict[Any, Any], wanted: Any, digits: int, depth: int) -> str:
    theirs = parts_of(wanted) if family(value) == family(wanted) else None
    if theirs is not None and family(value) is list and len(theirs) != len(parts):
        theirs = None  # no entry has a partner
    label, opening, closing = "", "[", "]"
    if isinstance(value, Record):
        label, opening, closing = "{}=", f"{value.kind}(", ")"
    elif isinstance(value, dict):
        label, opening, closing = "{!r}: ", "{", "}"
    elif isinstance(value, tuple):
        opening, closing = "(", ",)" if len(value) == 1 else ")"
    elif isinstance(value, Yielded):
        opening, closing = "yields ", "" if parts else "nothing"
    texts = [
        _hang(label.format(key), _text(part, (theirs or {}).get(key, _UNJUDGED), digits, depth + 1))
        for key, part in list(parts.items())[:_MAX_PARTS]
    ] + ["…"] * (len(parts) > _MAX_PARTS)
    nested = any(parts_of(part) is not None for part in parts.values())
    tall = nested and (any("\n" in text for text in texts) or sum(map(len, texts)) > 24)
    return _hang(opening, (",\n" if tall else ", ").join(texts)) + closing


def _hang(opening: str, text: str) -> str:
    return opening + text.replace("\n", "\n" + " " * len(opening))
