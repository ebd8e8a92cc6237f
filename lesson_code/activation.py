"""What an activation is: a function of each number alone, with a slope."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any, TypeAlias

import numpy as np

from lesson_code.arrays import Numbers, as_floats, plain

Formula: TypeAlias = Callable[[np.ndarray], Any]


class Activation:
    """A function `f(z)` and its slope `f.slope(z)`, on numbers or arrays.

    >>> square = Activation(lambda z: z**2, slope=lambda z: 2 * z, name="square")
    >>> square(3), square.slope([1, 2])
    (9.0, array([2., 4.]))
    """

    def __init__(self, formula: Formula, slope: Formula, name: str | None = None) -> None:
        update_wrapper(self, formula, updated=())
        self.name = self.__name__ = name or formula.__name__
        self.formula, self.slope_formula = formula, slope

    def __call__(self, z: Numbers) -> Any:
        return _evaluate(self.formula, z)

    def slope(self, z: Numbers) -> Any:
        """How fast the output changes with z: the derivative f′(z)."""
        return _evaluate(lambda z: np.where(np.isnan(z), z, self.slope_formula(z)), z)

    def __repr__(self) -> str:
        return self.name

    def __deepcopy__(self, memo: object) -> "Activation":
        return self  # so that a copied layer's activation still `is relu`


def _evaluate(formula: Formula, z: Numbers) -> Any:
    z = as_floats(z, "z")
    # Far from zero a step may round to 0 or infinity. The formulas still end on the right value.
    with np.errstate(over="ignore", under="ignore"):
        return plain(np.asarray(formula(z), z.dtype))


def as_activation(function: Formula) -> Activation:
    """Make any function of z an activation. Its slope is measured by nudging z.

    >>> cube = as_activation(lambda z: z**3)
    >>> cube(2), round(cube.slope(2), 6)
    (8.0, 12.0)
    """
    if isinstance(function, Activation):
        return function
    if not callable(function):
        raise TypeError(
            f"the activation must be a function, such as relu (no quotes or brackets), "
            f"not {function!r:.60}. For no activation, use identity"
        )
    name = getattr(function, "__name__", "f").replace("<lambda>", "f")

    def formula(z: np.ndarray) -> np.ndarray:
        try:
            result = function(z.copy())  # a copy, since the function may write into it
        except (TypeError, ValueError):  # written for one number at a time, like max(0, z)
            result = np.reshape([function(number) for number in z.flat], z.shape)
        h = as_floats(result, f"what {name} returns")
        if h.shape != z.shape and not h.size == z.size == 1:
            raise ValueError(
                f"{name} turned shape {z.shape} into {h.shape}, "
                "but an activation gives one number for each that it gets"
            )
        return h.reshape(z.shape)

    def slope(z: np.ndarray) -> Any:
        z = z.astype(float)
        if not np.allclose(formula(z).ravel(), formula(z.reshape(-1, 1)).ravel(), equal_nan=True):
            raise ValueError(f"{name} mixes its numbers together, so it has no slope of its own")
        nudge = 1e-6 * np.maximum(1, abs(z))
        return (formula(z + nudge) - formula(z - nudge)) / (2 * nudge)

    return Activation(formula, slope, name)
