"""Runs an activation's formula on a reader's numbers, and a reader's function as a formula."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from lesson_code.checks.numbers import Numbers, as_floats, is_tame, plain

Formula: TypeAlias = Callable[[Numbers], Numbers]

_PROBE = np.array([[0.2, 0.9, 0.5], [0.7, 0.1, 0.4]])


@np.errstate(all="ignore")  # far from zero a step may overflow, and still end on the right value
def evaluate(formula: Formula, z: Numbers, has_limits: bool) -> Any:
    """A formula that `has_limits` has reached them by ±1000, which settles any ∞ × 0."""
    z = as_floats(z, "z")
    h = np.asarray(formula(z), z.dtype)
    if not is_tame(z):
        h = np.where(np.isnan(h), formula(z.clip(-1000, 1000)), h) if has_limits else h
        h = np.where(np.isnan(z), z, h).astype(z.dtype)
    return plain(h.copy() if h is z else h)


class OwnFunction:
    """A reader's function, which may be written for an array or for one number at a time."""

    def __init__(self, function: Formula) -> None:
        if not callable(function):
            raise TypeError(
                f"the activation must be a function, such as relu (no quotes or brackets), "
                f"not {function!r:.60}. For no activation, use identity"
            )
        self.function = function
        self.__name__ = getattr(function, "__name__", "f").replace("<lambda>", "f")

    def __call__(self, z: np.ndarray) -> np.ndarray:
        try:
            result = self.function(z.copy())  # a copy, since the function may write into it
        except (TypeError, ValueError):  # written for one number at a time, like max(0, z)
            result = np.reshape([self.function(number) for number in z.flat], z.shape)
        h = as_floats(result, f"what {self.__name__} returns")
        if z.size == h.size == 1 and not h.ndim:
            self(np.full(2, z.item()))  # one number can't show that np.max(z, 0) isn't max(z, 0)
        elif h.shape != z.shape and not z.size == h.size == 1:
            raise ValueError(
                f"{self.__name__} turned shape {z.shape} into {h.shape}, "
                "but an activation gives one number for each that it gets"
            )
        return h.reshape(z.shape)

    def mixes(self) -> bool:
        """Whether an output depends on other numbers than its own, as with softmax."""
        with suppress(ValueError):  # it may only take rows of one length
            alone = [self(number.reshape(1))[0] for number in _PROBE.ravel()]
            return not np.allclose(self(_PROBE).ravel(), alone, equal_nan=True)
        return True

    def slope(self, z: np.ndarray) -> Any:
        if self.mixes():
            raise ValueError(f"{self.__name__} mixes its numbers, so it has no slope of its own")
        z, nudge = z.astype(float), 1e-6 * np.maximum(1, abs(z), dtype=float)
        return (self(z + nudge) - self(z - nudge)) / (2 * nudge)
