"""Checks of one value. Each takes it and its name, and gives the value to use."""

import math
from typing import Any, TypeAlias

import numpy as np

Numbers: TypeAlias = Any  # a number, list or array from the reader; an array once it is checked


def as_floats(values: Numbers, name: str) -> np.ndarray:
    """Make an array of floats. float32 stays float32; everything else becomes float64."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} must all be the same length") from None
    if array.dtype.char in "fd":
        return array
    # NumPy keeps very large integers and fractions as objects, so look at those one by one.
    if array.dtype.kind in "biuf" or all(hasattr(item, "as_integer_ratio") for item in array.flat):
        return array.astype(float)
    found = "text: " if array.dtype.kind in "SU" else ""
    raise TypeError(f"{name} must be a number, or a list of numbers, not {found}{values!r:.60}")


def is_tame(array: np.ndarray) -> bool:
    """A quick test that no value is NaN, infinite or too large to square."""
    return math.isfinite(np.vdot(array, array))


def as_finite(values: Numbers, name: str) -> np.ndarray:
    array = as_floats(values, name)
    if not (is_tame(array) or np.isfinite(array).all()):
        found = "NaN (not a number)" if np.isnan(array).any() else "infinity"
        raise ValueError(f"{name} holds {found}, but every value must be finite")
    return array


def as_weights(values: Numbers, name: str) -> np.ndarray:
    return np.array(as_finite(values, name), ndmin=1)  # a copy, which its layer owns


def as_rows(values: Numbers, name: str) -> np.ndarray:
    array = as_floats(values, name)
    if array.ndim == 0:
        raise ValueError(f"{name} must be a list of numbers, not the lone number {array}")
    if array.shape[-1] == 0:
        raise ValueError(f"{name} can't be empty: at least one number is needed")
    return array


def as_table(values: Numbers, name: str) -> np.ndarray:
    if (X := as_finite(values, name)).ndim != 2 or not X.size:
        raise ValueError(f"{name} needs one row for each example, not shape {X.shape}")
    if not is_tame(X := X.astype(float, copy=False)):
        raise ValueError(f"{name} holds {abs(X).max():g}, which is too large to square")
    return X


def as_squarable_rows(values: Numbers, name: str) -> np.ndarray:
    """Shrink any row whose squares would overflow, for a formula that ignores a row's scale."""
    if is_tame(x := as_rows(values, name)):
        return x
    excess = abs(as_finite(x, name)).max(axis=-1, keepdims=True) / np.finfo(x.dtype).max ** 0.4
    return np.asarray(x / np.maximum(1, excess))


def as_logits(values: Numbers, name: str) -> np.ndarray:
    if is_tame(z := as_rows(values, "the logits")):
        return z
    if np.isnan(z).any():
        raise ValueError("a logit is NaN (not a number), so there are no probabilities")
    if (z == np.inf).any():
        raise ValueError("a logit is +inf, and inf / inf has no value: did a sum overflow?")
    if (z == -np.inf).all(axis=-1).any():
        raise ValueError("every logit is -inf, so no class is possible and nothing can sum to 1")
    return z


def as_positive(value: float, name: str) -> float:
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {value}")
    return max(float(value), 1e-37)  # float32 would round anything smaller to 0


def as_size(value: float | None, name: str) -> float | None:
    if value is not None and not 0 <= value < math.inf:
        raise ValueError(f"{name} must be a finite number, at least 0, not {value}")
    return value


def as_share(value: float, name: str) -> float:
    if not 0 <= value < 1:
        raise ValueError(f"{name} must be at least 0 and below 1, not {value}")
    return value


def as_count(value: int, name: str, least: int = 0) -> int:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}")
    return int(value)


def as_widths(sizes: Any, name: str) -> list[int]:
    if np.ndim(sizes) != 1 or len(sizes) < 2:
        raise ValueError(f"{name} must list the inputs, then the widths, like [2, 8, 3]: {sizes}")
    return [as_count(size, "each size", least=1) for size in sizes]


def as_names(names: Any, name: str) -> tuple[str, ...] | None:
    return names if names is None else tuple(map(str, [names] if isinstance(names, str) else names))


def plain(result: Any) -> Any:
    """Give a lone number as a Python float, which shows as 0.5 and not as np.float64(0.5)."""
    if getattr(result, "ndim", None) != 0:
        return result
    return result[()] if result.dtype == np.float32 else float(result)
