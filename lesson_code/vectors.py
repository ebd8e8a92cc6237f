"""Functions that work across a whole vector, where an activation takes each number alone."""

from typing import Any

import numpy as np

from lesson_code.arrays import Numbers, as_finite, as_floats, as_labels, plain


def softmax(z: Numbers, temperature: float = 1.0) -> np.ndarray:
    """Turn logits into probabilities: exp(zₖ) / Σ exp(zⱼ), for each row of a batch.

    The logits are first divided by `temperature`, so a high one evens the result out.

    >>> softmax([1000, 1001, 1002]).round(5)
    array([0.09003, 0.24473, 0.66524])
    """
    if not 0 < temperature < np.inf:
        raise ValueError(f"temperature must be a finite number above 0, not {temperature}")
    with np.errstate(over="ignore", under="ignore"):
        powers: np.ndarray = _below_largest(z)
        powers /= np.float64(temperature)
        np.exp(powers, out=powers)
        powers /= powers.sum(axis=-1, keepdims=True)
    return powers


def cross_entropy(logits: Numbers, label: Numbers) -> Any:
    """The loss −log p, where p is the probability that softmax gives the true class.

    Classes are numbered from 0. A batch takes one label, and gives one loss, for each row.

    >>> round(cross_entropy([3.3, -1.4, -1.4], label=0), 3)
    0.018
    """
    with np.errstate(over="ignore", under="ignore"):
        z = _below_largest(logits)
        true_z = np.take_along_axis(z, as_labels(label, z.shape)[..., None], axis=-1)[..., 0]
        # The largest logit adds exactly 1 to Σ exp(z). Keeping that apart saves a tiny loss.
        np.put_along_axis(z, z.argmax(axis=-1, keepdims=True), -np.inf, axis=-1)
        return plain(np.log1p(np.exp(z).sum(axis=-1)) - true_z)


def layer_norm(x: Numbers, epsilon: float = 1e-5) -> np.ndarray:
    """Shift and scale each row to mean 0 and spread 1: (x − mean) / √(variance + ε).

    Real models then multiply by a learned gain, and add a learned bias.

    >>> layer_norm([10, 20, 30]).round(2)
    array([-1.22,  0.  ,  1.22])
    """
    x = _rows(as_finite(x, "x"), "x")
    if not epsilon > 0:
        raise ValueError(f"epsilon must be above 0, not {epsilon}")
    spread: np.ndarray = np.sqrt(x.var(axis=-1, keepdims=True) + float(epsilon))
    return np.asarray((x - x.mean(axis=-1, keepdims=True)) / spread)


def _rows(array: np.ndarray, name: str) -> np.ndarray:
    if array.ndim == 0:
        raise ValueError(f"{name} must be a list of numbers, not the lone number {array}")
    if array.shape[-1] == 0:
        raise ValueError(f"{name} can't be empty: at least one number is needed")
    return array


def _below_largest(logits: Numbers) -> np.ndarray:
    """Subtract each row's largest logit. Softmax stays the same, and exp can't overflow."""
    z = _rows(as_floats(logits, "the logits"), "the logits")
    if z.shape[-1] < 16:
        z = np.asfortranarray(z)  # NumPy works through many short rows faster stored by column
    largest: np.ndarray = z.max(axis=-1, keepdims=True)
    if not np.isfinite(largest).all():
        if np.isnan(largest).any():
            raise ValueError("a logit is NaN (not a number), so there are no probabilities")
        if largest.max() == np.inf:
            raise ValueError("a logit is +inf, and inf / inf has no value: did a sum overflow?")
        raise ValueError("every logit is -inf, so no class is possible and nothing can sum to 1")
    return np.asarray(z - largest)
