"""The usual activations. Each is written under its slope."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from lesson_code.activation import Activation, Formula
from lesson_code.arrays import as_finite


def _with_slope(slope: Formula) -> Callable[[Formula], Activation]:
    return lambda formula: Activation(formula, slope)


def _capped(z: np.ndarray) -> Any:
    """Stand in for z beside a factor that is 0 long before ±1000, since ∞ × 0 would be NaN."""
    return z.clip(-1000, 1000)


def _gated(z: np.ndarray, gate: Formula) -> Any:
    """z · gate(z), for a gate that rises from 0 to 1. The floor keeps −∞ × 0 from being NaN."""
    return np.maximum(z, -1000) * gate(z)


def _normal_cdf(z: np.ndarray) -> Any:
    """Φ(z). NumPy has no erfc, and 1 + erf would round the left tail to 0."""
    doubled = map(math.erfc, (z.astype(float).ravel() / -math.sqrt(2)).data)
    return np.fromiter(doubled, float, z.size).reshape(z.shape) / 2


@_with_slope(np.ones_like)
def identity(z: np.ndarray) -> Any:
    """No activation: z comes out as it went in.

    >>> identity(-0.8), identity.slope(-0.8)
    (-0.8, 1.0)
    """
    return z.copy()


@_with_slope(lambda z: z > 0)
def relu(z: np.ndarray) -> Any:
    """max(0, z): keep what is positive. By convention the slope at 0 is 0.

    >>> relu([-2, 0, 3]), relu.slope([-2, 0, 3])
    (array([0., 0., 3.]), array([0., 0., 1.]))
    """
    return np.maximum(z, 0)


def leaky_relu_with(slope: float) -> Activation:
    """Make a Leaky ReLU with your own slope below zero.

    >>> leaky_relu_with(0.2)([-2, 3])
    array([-0.4,  3. ])
    """
    leak = float(as_finite(slope, "slope"))
    if leak == 0:
        return relu
    return Activation(
        lambda z: np.maximum(z, leak * z) if 0 < leak <= 1 else np.where(z > 0, z, leak * z),
        lambda z: np.where(z > 0, 1, leak),
        f"leaky_relu_with({leak})",
    )


_leaky = leaky_relu_with(0.01)


@_with_slope(_leaky.slope_formula)
def leaky_relu(z: np.ndarray) -> Any:
    """max(0.01·z, z): a ReLU that keeps a small slope below zero. See also `leaky_relu_with`.

    >>> leaky_relu([-2, 3]), leaky_relu.slope(-2)
    (array([-0.02,  3.  ]), 0.01)
    """
    return _leaky.formula(z)


def _sigmoid_slope(z: np.ndarray) -> Any:
    """σ(1 − σ), arranged so that 1 − σ is never rounded to 0."""
    small = np.exp(-abs(z))
    return small / (1 + small) ** 2


@_with_slope(_sigmoid_slope)
def sigmoid(z: np.ndarray) -> Any:
    """σ(z) = 1 / (1 + exp(−z)): squeeze any number to between 0 and 1.

    >>> sigmoid(0), sigmoid.slope(0), sigmoid(-1000)
    (0.5, 0.25, 0.0)
    """
    return 1 / (1 + np.exp(-z))


@_with_slope(lambda z: 4 * _sigmoid_slope(2 * z))  # equal to 1 − tanh², which rounds to 0 early
def tanh(z: np.ndarray) -> Any:
    """Squeeze any number to between −1 and 1.

    >>> round(tanh(-0.8), 2), tanh.slope(0)
    (-0.66, 1.0)
    """
    return np.tanh(z)


@_with_slope(sigmoid.formula)
def softplus(z: np.ndarray) -> Any:
    """log(1 + exp(z)): a smooth ReLU that stays above 0.

    >>> round(softplus(0), 3), softplus(1000)
    (0.693, 1000.0)
    """
    return np.maximum(z, 0) + np.log1p(np.exp(-abs(z)))  # the same, but exp can't overflow


@_with_slope(lambda z: sigmoid.formula(z) + _capped(z) * _sigmoid_slope(z))
def silu(z: np.ndarray) -> Any:
    """z · σ(z), also called swish.

    >>> round(silu(1), 3), silu.slope(0)
    (0.731, 0.5)
    """
    return _gated(z, sigmoid.formula)


@_with_slope(lambda z: _normal_cdf(z) + _capped(z) * np.exp(-z * z / 2) / math.sqrt(2 * math.pi))
def gelu(z: np.ndarray) -> Any:
    """z · Φ(z), where Φ(z) is the chance that a standard normal draw is below z.

    >>> round(gelu(1), 6), f"{gelu(-10):.5e}"
    (0.841345, '-7.61985e-23')
    """
    return _gated(z, _normal_cdf)


# ½(1 + tanh(u)) is σ(2u), which keeps its accuracy in the left tail. Here 2u = A·z + B·z³.
_A = 2 * math.sqrt(2 / math.pi)
_B = 0.044715 * _A


def _gelu_tanh_slope(z: np.ndarray) -> Any:
    z = _capped(z)
    two_u = z * (_A + _B * z * z)
    return sigmoid.formula(two_u) + z * _sigmoid_slope(two_u) * (_A + 3 * _B * z * z)


@_with_slope(_gelu_tanh_slope)
def gelu_tanh(z: np.ndarray) -> Any:
    """½z · (1 + tanh(√(2/π) · (z + 0.044715·z³))): a quicker stand-in for GELU.

    >>> round(gelu_tanh(1), 6)
    0.841192
    """
    return _gated(z, lambda z: sigmoid.formula(z * (_A + _B * z * z)))
