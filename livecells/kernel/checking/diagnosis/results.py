"""What the failing result itself tells. The last rule always has something to say."""

from itertools import zip_longest
from typing import Any

import numpy as np

from livecells.kernel.checking.cases import lines_of
from livecells.kernel.checking.diagnosis.attempt import Attempt, Finding
from livecells.kernel.checking.edits.code import ORDINALS
from livecells.kernel.checking.values import (
    Yielded,
    agreeing,
    as_numbers,
    family,
    is_finite,
    parts_of,
    same,
)
from livecells.kernel.checking.writing import brief, kind_of_result
from livecells.kernel.errors import line_of

_NAN = "`nan`, “not a number”, which comes from `0 / 0`, `0 * inf`, `inf / inf` and the like"


def exception(attempt: Attempt) -> Finding | None:
    error, raises = attempt.case.error, attempt.goal.step.raises
    if raises:
        did = (
            f"raised `{type(error).__name__}`" if error else f"returned {brief(attempt.case.value)}"
        )
        return Finding(f"This case should raise `{raises}`, but your code {did}.")
    if isinstance(error, SystemExit):
        return Finding("Your code called `exit()`. To hand back a result, use `return`.")
    if error and (line := line_of(error)):
        return Finding(f"Line {line} raised an error on this case.", line)
    return (
        Finding(f"The check could not work out this case with your code: {error}")
        if error
        else None
    )


def effects(attempt: Attempt) -> Finding | None:
    case, goal = attempt.case, attempt.goal
    returned = " It returns a value instead." if case.value is not None else ""
    if attempt.fault == "printed":
        if not case.printed:
            return Finding(f"This should `print` its result, but prints nothing.{returned}")
        return Finding(_differing_line(case.printed, goal.printed))
    if attempt.fault == "argument":
        if same(case.afterwards, case.arguments):
            return Finding(
                "This should change the argument that it is given, "
                f"but leaves it as it was.{returned}"
            )
        return Finding("The argument is changed, but not into what is wanted.")
    if goal.step.source == "printed":
        return Finding(
            _differing_line(case.value, goal.value)
            if case.value
            else "Your code prints nothing. Use `print`."
        )
    return (
        Finding("This should return nothing, but it returns a value.") if goal.is_command else None
    )


def _differing_line(found: str, wanted: str) -> str:
    pairs = enumerate(zip_longest(lines_of(found), lines_of(wanted)), 1)
    number, (ours, theirs) = next(pair for pair in pairs if pair[1][0] != pair[1][1])
    if ours is None or theirs is None:
        return (
            "What you print is right so far as it goes, "
            f"but it has too {'few' if ours is None else 'many'} lines."
        )
    return f"Line {number} of what you print is {brief(ours)}, where {brief(theirs)} is wanted."


def nothing(attempt: Attempt) -> Finding | None:
    if attempt.case.value is not None:
        return None
    if not attempt.case.step.call:
        return Finding(f"`{attempt.case.step.source}` is `None`, so it holds no result yet.")
    if attempt.case.printed:
        return Finding(
            "Your function prints, but gives nothing back. Use `return`, "
            "so that the caller gets the result."
        )
    return Finding(
        "Nothing came back on this case. A function hands back its result with `return`."
    )


def not_a_number(attempt: Attempt) -> Finding | None:
    watch, value = attempt.trace.first_not_finite or (None, None)
    numbers = as_numbers(value)
    if not watch or watch.role == "parameter" or numbers is None or not np.isnan(numbers).any():
        return None
    return Finding(f"On line {watch.line}, `{watch.label}` holds {_NAN}.", watch.line)


def not_finite(attempt: Attempt) -> Finding | None:
    if is_finite(attempt.case.value) or not is_finite(attempt.goal.value):
        return None
    watch, value = attempt.trace.first_not_finite or (None, attempt.case.value)
    numbers = as_numbers(value)
    if numbers is not None and not np.isnan(numbers).any():
        is_meant = "inf" in attempt.code.text
        what = "`inf`" if is_meant else "`inf`: a number overflowed, or was divided by zero"
    else:
        what = _NAN
    if watch is None or watch.role == "parameter":
        return Finding(f"The result holds {what}.")
    return Finding(f"On line {watch.line}, `{watch.label}` holds {what}.", watch.line)


def difference(attempt: Attempt) -> Finding:
    subject = "The result" if attempt.case.step.call else f"`{attempt.case.step.source}`"
    return Finding(_describe(subject, attempt.case.value, attempt.goal.value, attempt))


def _describe(subject: str, found: Any, wanted: Any, attempt: Attempt | None) -> str:
    a, b = as_numbers(found), as_numbers(wanted)
    kinds = f"{subject} is {kind_of_result(found)}, where {kind_of_result(wanted)} is wanted."
    if isinstance(found, bool | np.bool_) and isinstance(wanted, bool | np.bool_):
        return kinds
    is_pair = isinstance(wanted, tuple) and family(found) is list and len(found) == len(wanted)
    if a is not None and b is not None and not is_pair:
        if a.shape != b.shape:
            return f"{kinds} {_about_shape(found, a, b)}".strip()
        return _about_numbers(subject, a, wanted, attempt)
    ours, theirs = parts_of(found), parts_of(wanted)
    if family(found) != family(wanted):
        gather = isinstance(found, Yielded) and same(found.items, wanted)
        return kinds + " Its items are right: gather them with `list(…)`." * gather
    if ours is None or theirs is None:
        return f"{subject} is {brief(found)}, where {brief(wanted)} is wanted."
    if family(wanted) in (list, Yielded) and len(ours) != len(theirs):
        return f"{subject} has {_count(len(ours), 'item')}, where {len(theirs)} should be."
    if absent := theirs.keys() - ours.keys():
        return f"{subject} lacks {brief(min(absent, key=str))}."
    wrong = [key for key in theirs if not same(ours[key], theirs[key])]
    if not wrong:
        return (
            f"{subject} also has {brief(min(ours.keys() - theirs.keys(), key=str))}, "
            "which is not wanted."
        )
    if len(theirs) == 2 and family(wanted) is list and same([ours[1], ours[0]], wanted):
        return "Both parts are right, but they are in the wrong order."
    right = [_part(key, wanted) for key in theirs if key not in wrong]
    praise = (
        f"{_capital(' and '.join(right))} {'is' if len(right) == 1 else 'are'} right. "
        if 0 < len(right) < 4
        else ""
    )
    return praise + _describe(
        _capital(_part(wrong[0], wanted)), ours[wrong[0]], theirs[wrong[0]], None
    )


def _part(key: Any, whole: Any) -> str:
    if family(whole) in (list, Yielded):
        return f"the {ORDINALS[key]} part" if key < len(ORDINALS) else f"the item at position {key}"
    return f"the entry {brief(key)}" if isinstance(whole, dict) else f"the field `{key}`"


def _about_shape(found: Any, a: np.ndarray, b: np.ndarray) -> str:
    if same(a.T, b):
        return "Its rows and columns are swapped."
    if a.size == b.size and same(a.ravel(), b.ravel()):
        return "The numbers are right, and only the shape differs."
    if np.asarray(found).dtype == bool and a.ndim == 1 and same(np.flatnonzero(a), b):
        return (
            "It holds `True` or `False` for each place. "
            "The positions of the `True` ones are wanted."
        )
    if a.ndim == b.ndim - 1 and len(b) > 1 and any(same(a, b[end]) for end in (0, -1)):
        return f"It equals just the {'first' if same(a, b[0]) else 'last'} item of what is wanted."
    if a.size and not b.ndim and same(a.sum(), b):
        return "On this case, its numbers add up to the one that is wanted."
    return ""


def _about_numbers(subject: str, a: np.ndarray, wanted: Any, attempt: Attempt | None) -> str:
    b = np.asarray(wanted, float)
    if same(-a, b):
        return f"{subject} has the right size, but the wrong sign."
    if a.ndim == 2 and same(a.T, b):
        return f"{subject} has its rows and columns swapped."
    if a.size > 1 and same(np.sort(a, None), np.sort(b, None)):
        return f"{subject} has the right numbers, in the wrong order."
    for places in range(1, 7):
        if same(a, b.round(places)):
            return (
                f"{subject} is right only to {_count(places, 'decimal place')}. "
                "The check needs about six figures."
            )
    if a.any() and same(a, np.trunc(b)):
        return f"{subject} has the right whole numbers, but has lost the decimals."
    if attempt and (offset := _offset(attempt)):
        return offset
    if attempt and (factor := _factor(attempt)):
        return f"On every case that fails, the result is {factor:.4g} times what is wanted."
    if a.size == 1:
        return f"{subject} is {brief(a.item())}, where {brief(b.item())} is wanted."
    wrong = ~agreeing(a, wanted)
    if (b[wrong] == 0).all() and (a[wrong] < 0).all():
        return f"{subject} has negative numbers where 0 is wanted. The rest are right."
    if (a[wrong] == 0).all() and (b[wrong] < 0).all():
        return f"{subject} has 0 where negative numbers are wanted. The rest are right."
    first = ", ".join(map(str, np.argwhere(wrong)[0]))
    return f"{subject} differs in {wrong.sum()} of its {a.size} numbers, first at `[{first}]`."


def _offset(attempt: Attempt) -> str | None:
    """One argument accounts for the whole difference, on at least two cases."""
    failures = list(attempt.failures())
    for name in attempt.goal.inputs if len(failures) > 1 else ():
        for sign, way in ((1, "short"), (-1, "too large")):
            try:
                if all(
                    same(np.add(f.value, sign * np.asarray(w.inputs[name])), w.value)
                    for f, w in failures
                ):
                    return f"On every case that fails, the result is {way} by exactly `{name}`."
            except (KeyError, TypeError, ValueError):
                break
    return None


def _factor(attempt: Attempt) -> float | None:
    pairs = [(as_numbers(f.value), as_numbers(w.value)) for f, w in attempt.failures()]
    numbers = [(a, b) for a, b in pairs if a is not None and b is not None and b.any()]
    if len(numbers) < max(len(pairs), 2) or any(a.shape != b.shape for a, b in numbers):
        return None
    largest = abs(numbers[0][1]).argmax()
    factor = float(numbers[0][0].flat[largest] / numbers[0][1].flat[largest])
    return factor if all(same(a, factor * b) for a, b in numbers) else None


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


RULES = (exception, effects, nothing, not_finite, difference)
