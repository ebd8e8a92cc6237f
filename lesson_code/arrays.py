"""Turn what a reader passes into an array of floats, or say why that can't be done."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

Numbers: TypeAlias = float | Sequence[Any] | np.ndarray


def as_floats(values: Numbers, name: str) -> np.ndarray:
    """Make an array of floats. float32 stays float32; everything else becomes float64."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} must all be the same length") from None
    if array.dtype == np.float32:
        return array
    # NumPy keeps very large integers and fractions as objects, so look at those one by one.
    if array.dtype.kind in "biuf" or all(hasattr(item, "as_integer_ratio") for item in array.flat):
        return array.astype(float, copy=False)
    found = "text: " if array.dtype.kind in "SU" else ""
    raise TypeError(f"{name} must be a number, or a list of numbers, not {found}{values!r:.60}")


def as_finite(values: Numbers, name: str) -> np.ndarray:
    """Like `as_floats`, but refuse NaN and infinity, which would spoil every later sum."""
    array = as_floats(values, name)
    # The sum of squares is quicker to check, and is finite only if every value is.
    if not (np.isfinite(np.vdot(array, array)) or np.isfinite(array).all()):
        found = "NaN (not a number)" if np.isnan(array).any() else "infinity"
        raise ValueError(f"{name} holds {found}, but every value must be finite")
    return array


def as_labels(labels: Numbers, logits_shape: tuple[int, ...]) -> np.ndarray:
    """Make an array of class numbers, one for each row of logits."""
    array, n_classes = as_floats(labels, "label"), logits_shape[-1]
    if array.shape != logits_shape[:-1]:
        raise ValueError(
            f"logits of shape {logits_shape} need labels of shape {logits_shape[:-1]}, "
            f"not {array.shape}: give one class number for each example"
        )
    if n_classes == 1 and array.any():
        raise ValueError("there is only one logit, so only class 0: use one output for each class")
    unknown = (array < 0) | (array >= n_classes) | (array != np.floor(array))
    if unknown.any():
        raise ValueError(
            f"label {array[unknown][0]:g} is not a class: "
            f"with {n_classes} logits, labels are whole numbers from 0 to {n_classes - 1}"
        )
    return array.astype(int)


def as_count(value: int, name: str, least: int) -> int:
    """Check a whole number, such as a width or a number of steps."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}")
    return int(value)


def plain(result: np.ndarray) -> Any:
    """Give a lone number as a Python float, which shows as 0.5 and not as np.float64(0.5)."""
    if result.ndim:
        return result
    return result[()] if result.dtype == np.float32 else float(result)
