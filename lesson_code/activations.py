"""An activation is a function of each number alone. Each is written here under its slope."""

import math
from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any

import numpy as np

from lesson_code.checks.edge import checked
from lesson_code.checks.functions import Formula as Formula
from lesson_code.checks.functions import OwnFunction, evaluate
from lesson_code.checks.numbers import Numbers, as_finite
from lesson_code.normal import normal_cdf, normal_pdf


class Activation:
    """A function `f(z)` and its slope `f.slope(z)`, on numbers or arrays.

    >>> from lesson_code import Activation
    >>> square = Activation(lambda z: z**2, slope=lambda z: 2 * z, name="square")
    >>> square(3), square.slope([1, 2])
    (9.0, array([2., 4.]))
    """

    def __init__(self, formula: Callable[..., Any], slope: Formula, name: str | None = None):
        update_wrapper(self, formula, updated=())
        self.name = self.__name__ = name or formula.__name__
        self.formula, self.slope_formula = formula, slope

    def __call__(self, z: Numbers) -> Numbers:
        return evaluate(self.formula, z, has_limits=self.is_built_in)

    def slope(self, z: Numbers) -> Numbers:
        """How fast the output changes with z: the derivative f′(z)."""
        return evaluate(self.slope_formula, z, has_limits=self.is_built_in)

    def is_off(self, z: Numbers) -> Numbers:
        """Where the output and the slope are both 0, so that nothing passes either way."""
        if isinstance(self.formula, OwnFunction) and self.formula.mixes():
            return np.zeros(np.shape(z), bool)  # such a z still acts through its neighbours
        return (self(z) == 0) & (self.slope(z) == 0)

    @property
    def is_built_in(self) -> bool:
        return globals().get(self.name) is self

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> Any:  # so that a copied or pickled layer's activation still `is relu`
        parts = self.formula, self.slope_formula, self.name
        return self.name if self.is_built_in else (Activation, parts)


def as_activation(function: Formula) -> Activation:
    """Make any function of z an activation. Its slope is measured by nudging z.

    >>> from lesson_code import as_activation
    >>> cube = as_activation(lambda z: z**3)
    >>> cube(2), round(cube.slope(2), 6)
    (8.0, 12.0)
    """
    if isinstance(function, Activation):
        return function
    return Activation(own := OwnFunction(function), own.slope)


def with_slope(slope: Formula) -> Callable[[Formula], Activation]:
    return lambda formula: Activation(formula, slope)


@with_slope(lambda z: np.ones_like(z))
def identity(z: Numbers) -> Numbers:
    """No activation: z comes out as it went in.

    >>> from lesson_code import identity
    >>> identity(-0.8), identity.slope(-0.8)
    (-0.8, 1.0)
    """
    return z


@with_slope(lambda z: z > 0)
def relu(z: Numbers) -> Numbers:
    """max(0, z): keep what is positive. By convention the slope at 0 is 0.

    >>> from lesson_code import relu
    >>> relu([-2, 0, 3]), relu.slope([-2, 0, 3])
    (array([0., 0., 3.]), array([0., 0., 1.]))
    """
    return np.maximum(z, 0)


def _leaky_slope(z: Numbers, leak: float = 0.01) -> Numbers:
    return np.where(z > 0, 1, leak)


@with_slope(_leaky_slope)
def leaky_relu(z: Numbers, leak: float = 0.01) -> Numbers:
    """A ReLU that keeps a slope of 0.01 below zero. For another slope, see `leaky_relu_with`.

    >>> from lesson_code import leaky_relu
    >>> leaky_relu([-2, 3]), leaky_relu.slope(-2)
    (array([-0.02,  3.  ]), 0.01)
    """
    return np.where(z > 0, z, leak * z)


@checked(slope=lambda slope, name: float(as_finite(slope, name)))
def leaky_relu_with(slope: float) -> Activation:
    """Make a Leaky ReLU with your own slope below zero.

    >>> from lesson_code import leaky_relu_with
    >>> leaky_relu_with(0.2)([-2, 3])
    array([-0.4,  3. ])
    """
    return _LeakyReLU(slope) if slope else relu


class _LeakyReLU(Activation):
    def __init__(self, leak: float) -> None:
        formula, slope = (partial(f, leak=leak) for f in (leaky_relu.formula, _leaky_slope))
        super().__init__(formula, slope, f"leaky_relu_with({leak})")
        self.leak = leak

    def __reduce__(self) -> Any:
        return leaky_relu_with, (self.leak,)


def _sigmoid_slope(z: Numbers) -> Numbers:
    return (s := sigmoid(z)) * (1 - s)


@with_slope(_sigmoid_slope)
def sigmoid(z: Numbers) -> Numbers:
    """σ(z): squeeze any number to between 0 and 1.

    >>> from lesson_code import sigmoid
    >>> sigmoid(0), sigmoid.slope(0), sigmoid(-1000)
    (0.5, 0.25, 0.0)
    """
    return 1 / (1 + np.exp(-z))


@with_slope(lambda z: 1 - np.tanh(z) ** 2)
def tanh(z: Numbers) -> Numbers:
    """Squeeze any number to between −1 and 1.

    >>> from lesson_code import tanh
    >>> round(tanh(-0.8), 2), tanh.slope(0)
    (-0.66, 1.0)
    """
    return np.tanh(z)


@with_slope(sigmoid)
def softplus(z: Numbers) -> Numbers:
    """A smooth ReLU that stays above 0.

    >>> from lesson_code import softplus
    >>> round(softplus(0), 3), softplus(1000)
    (0.693, 1000.0)
    """
    return np.logaddexp(0, z)  # log(1 + exp(z)), in a form that can't overflow


@with_slope(lambda z: sigmoid(z) + z * sigmoid.slope(z))
def silu(z: Numbers) -> Numbers:
    """z · σ(z), also called swish.

    >>> from lesson_code import silu
    >>> round(silu(1), 3), silu.slope(0)
    (0.731, 0.5)
    """
    return z * sigmoid(z)


@with_slope(lambda z: normal_cdf(z) + z * normal_pdf(z))
def gelu(z: Numbers) -> Numbers:
    """z · Φ(z), where Φ(z) is the chance that a standard normal draw is below z.

    >>> from lesson_code import gelu
    >>> round(gelu(1), 6), f"{gelu(-10):.5e}"
    (0.841345, '-7.61985e-23')
    """
    return z * normal_cdf(z)


def _gelu_tanh_slope(z: Numbers) -> Numbers:
    c, k = math.sqrt(2 / math.pi), 0.044715
    t = np.tanh(c * (z + k * z * z * z))
    return (1 + t) / 2 + z / 2 * (1 - t * t) * c * (1 + 3 * k * z * z)


@with_slope(_gelu_tanh_slope)
def gelu_tanh(z: Numbers) -> Numbers:
    """A close stand-in for GELU, which needs only tanh.

    >>> from lesson_code import gelu_tanh
    >>> round(gelu_tanh(1), 6)
    0.841192
    """
    return z / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z * z * z)))
