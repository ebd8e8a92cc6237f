"""How numbers and symbols are written in every picture."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

Item = TypeVar("Item")

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ROUNDING_NOISE = 1e-12
_MOST_LISTED = 16


def _past_noise(value: float) -> float:
    """The value, nudged from 0 by more than noise, so that every 3.225 rounds up as on paper."""
    return value + math.copysign(min(abs(value) * 1e-4, _ROUNDING_NOISE), value) + value * 1e-12


def rounded(value: float) -> float:
    """The number that `number` shows: two decimals, fewer if it is large, more if it is tiny."""
    value = _past_noise(float(value))
    size = abs(value)
    if size < _ROUNDING_NOISE:
        return 0.0
    if size < 0.01:
        return float(f"{value:.0e}")
    if size < 1e5:
        return round(value, 2 if size < 10 else 1 if size < 100 else 0)
    return float(f"{value:.1e}")


def exact(value: float, figures: int = 6) -> str:
    """A number with a true minus sign and no needless digits."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value and not 0.001 <= abs(value) < 1e5:
        digits, power = f"{value:.{figures - 1}e}".split("e")
        return f"{float(digits):g}e{int(power)}".replace("-", "−")
    return f"{value + 0.0:.{figures}g}".replace("-", "−")  # adding 0.0 turns −0 into 0


@lru_cache(maxsize=1024)  # while a control is dragged, most numbers stay as they were
def number(value: float) -> str:
    """A number, rounded to be short."""
    return exact(rounded(value))


def percent(share: float, decimal: bool = True) -> str:
    """A share of one, as a percentage that never rounds to a false certainty."""
    if not 0 <= share <= 1:
        return number(share * 100) + "%" if math.isfinite(share) else exact(share)
    if share in (0, 1):
        return f"{share:.0%}"
    share = _past_noise(share)
    places, least = (1, 0.001) if decimal else (0, 0.01)
    if share < least / 2:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if share >= 1 - least / 2 else f"{share:.{places}%}"


def equals(shown: float, true: float, slack: float = 0) -> str:
    """The sign to write between two numbers: = if they agree, ≈ if rounding has parted them."""
    return "=" if math.isclose(shown, true, rel_tol=_ROUNDING_NOISE, abs_tol=slack) else "≈"


def unit(letter: str, index: int) -> str:
    """The symbol of one unit, from its zero-based index: h₁ for 0."""
    return letter + str(index + 1).translate(_SUBSCRIPTS)


def of_layer(letter: str, index: int) -> str:
    """The symbol of one layer's part, from its zero-based index: W⁽¹⁾ for 0."""
    return f"{letter}⁽{str(index + 1).translate(_SUPERSCRIPTS)}⁾"


def count(n: int, thing: str) -> str:
    """A count with its noun: 1 unit, 2 units."""
    return f"{n:,} {thing}{'' if n == 1 else 's'}"


def listed(items: Sequence[Item], write: Callable[[Item], str] = str, between: str = ", ") -> str:
    """Items for a text alternative, cut short when they are too many to listen to."""
    more = len(items) - _MOST_LISTED
    written = between.join(map(write, items[:_MOST_LISTED]))
    return f"{written} and {more:,} more" if more > 0 else written


def vector(values: Sequence[float]) -> str:
    """Numbers in brackets: (1.4, −1.3)."""
    return f"({listed(values, number)})"


def named(names: Iterable[object] | None, size: int, letter: str) -> list[str]:
    """One name for each of `size` things: those given, or else the letter with subscripts."""
    if names is None:
        return [unit(letter, i) for i in range(size)]
    given = [str(name) for name in names]
    if len(given) != size:
        raise ValueError(f"Got {count(len(given), 'name')} for {count(size, 'value')}.")
    return given
