"""What a value in an ONNX graph is, in terms of dense layers.

Exporters spell one activation in many ways: GELU may be one step or eight. So the steps after a
weighted sum are run on a spread of test values, and the activation is known by its curve.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lesson_code import activations as f
from lesson_code.files.limits import Refusal
from lesson_code.files.stacking import ONLY_DENSE
from lesson_code.network import Layer
from lesson_code.normal import normal_cdf

_Z = np.sinh(np.linspace(-20, 20, 4001))  # close together near 0, and out to ±2e8
_BELOW_ZERO = 1500
_ACTIVATIONS = (f.relu, f.leaky_relu, f.sigmoid, f.tanh, f.softplus, f.silu, f.gelu, f.gelu_tanh)

EACH_NUMBER: dict[str, Callable[..., Any]] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div": np.divide,
    "Pow": np.power,
    "Sqrt": np.sqrt,
    "Greater": np.greater,
    "Where": np.where,
    "Clip": lambda z, min=None, max=None: np.clip(z, min, max),
    "Erf": lambda z: 2 * normal_cdf(z * math.sqrt(2)) - 1,
    "Relu": f.relu,
    "LeakyRelu": lambda z, alpha=0.01: f.leaky_relu_with(alpha)(z),
    "Sigmoid": f.sigmoid,
    "Tanh": f.tanh,
    "Softplus": f.softplus,
    "Swish": lambda z, alpha=1: z * f.sigmoid(alpha * z),
    "Gelu": lambda z, approximate=b"none": (f.gelu_tanh if approximate == b"tanh" else f.gelu)(z),
}


@dataclass(frozen=True, eq=False)
class _Sum:
    """z = W·h + b, where h is the output of `layers`. A flat W scales each number by itself."""

    layers: tuple[Layer, ...]
    W: np.ndarray
    b: np.ndarray


@dataclass(frozen=True, eq=False)
class Signal:
    """A weighted sum, then the `steps` that made this `curve` out of the test values."""

    z: _Sum
    rank: int | None  # None once its rows have been rearranged
    curve: np.ndarray
    steps: tuple[str, ...] = ()

    @staticmethod
    def start(rank: int) -> "Signal":
        return Signal(_Sum((), np.ones(1), np.zeros(1)), rank, _Z)

    def is_last_axis(self, axis: int) -> bool:
        return self.rank is not None and axis in (-1, self.rank - 1)

    def scaled(self, scale: Any, shift: Any) -> "Signal":
        """Multiply each unit by a number of its own, and add another."""
        if self.rank is None:
            raise Refusal(f"This network rearranges its numbers between layers. {ONLY_DENSE}")
        z, (scale, shift) = self._settled(), map(_a_number_a_unit, (scale, shift))
        b = z.b * scale + shift
        if z.W.ndim == 2 and len(b) != len(z.W):
            raise Refusal(f"This network stretches one unit's output over several. {ONLY_DENSE}")
        return Signal(_Sum(z.layers, (z.W.T * scale).T, b), self.rank, _Z)

    def through(self, W: np.ndarray) -> "Signal":
        """Start a dense layer. Any scaling that came just before it folds in."""
        if W.ndim != 2 or self.rank is None:
            raise Refusal(f"This network rearranges its numbers between layers. {ONLY_DENSE}")
        z = self._settled()
        if z.W.ndim == 2:
            z = _Sum((*z.layers, Layer(z.W, z.b)), np.ones(1), np.zeros(1))
        return Signal(_Sum(z.layers, W * z.W, W @ np.broadcast_to(z.b, W.shape[1])), self.rank, _Z)

    def reshaped(self, op: str, shape: Any, options: dict[str, Any]) -> "Signal":
        """Flattening the input only says what a row is. Later, rows must stay as they are."""
        z = self.z
        width = len(z.W) if z.W.ndim == 2 else len(z.layers[-1].b) if z.layers else None
        is_known = op == "Reshape" and isinstance(shape, np.ndarray)
        if width is None and z.W.size == z.b.size == 1:
            return replace(self, rank=len(shape) if is_known else 2)
        if is_known and self.rank and shape[-1] == width:
            return replace(self, rank=len(shape))
        is_same = op == "Flatten" and self.is_last_axis(options.get("axis", 1))
        return replace(self, rank=2 if is_same else None)

    def beside_its_complement(self, p: Any) -> "Signal | None":
        """If this is 1 − p, for a lone sigmoid p: the logits (0, z) whose softmax is (1 − p, p)."""
        z, sigmoid = self.z, f.sigmoid(_Z)
        if not (isinstance(p, Signal) and p.z is z and z.W.ndim == 2 and len(z.W) == 1):
            return None
        if not (_same(p.curve, sigmoid) and _same(self.curve, 1 - sigmoid)):
            return None
        return Signal(_Sum(z.layers, np.vstack([0 * z.W, z.W]), np.append(0, z.b)), self.rank, _Z)

    def finished(self) -> list[Layer]:
        z = self._settled()
        if z.W.ndim == 2:
            return [*z.layers, Layer(z.W, z.b)]
        if not z.layers:
            raise Refusal(f"This network has no weights. {ONLY_DENSE}")
        if (z.W == 1).all() and not z.b.any():
            return list(z.layers)
        ones = np.ones(len(z.layers[-1].b))
        if len(ones) > 1000:
            raise Refusal(
                f"This network scales its outputs after its last activation. {ONLY_DENSE}"
            )
        return [*z.layers, Layer(np.diag(ones * z.W), ones * z.b)]

    def _settled(self) -> _Sum:
        """The same value as a plain sum: its curve is folded in, or ends a layer."""
        z, curve = self.z, self.curve
        if not self.steps:
            return z
        slope, shift = (curve[-1] - curve[0]) / (_Z[-1] - _Z[0]), curve[len(_Z) // 2]
        if np.allclose(curve, slope * _Z + shift, rtol=1e-9, atol=1e-12 * abs(shift) + 1e-14):
            return _Sum(z.layers, z.W * slope, z.b * slope + shift)
        leak = float(f"{curve[_BELOW_ZERO] / _Z[_BELOW_ZERO]:.7g}")
        candidates = (*_ACTIVATIONS, f.leaky_relu_with(leak if math.isfinite(leak) else 0))
        activation = next((each for each in candidates if _same(curve, each(_Z))), None)
        if activation is None or z.W.ndim < 2:
            place = f"after layer {len(z.layers) + 1}" if z.W.ndim == 2 else "before a layer"
            raise Refusal(
                f"This network uses {', '.join(self.steps)} {place}, which is not one of the "
                f"lesson's activations on a weighted sum. {ONLY_DENSE}"
            )
        return _Sum((*z.layers, Layer(z.W, z.b, activation)), np.ones(1), np.zeros(1))


def each_number(op: str, given: list[Any], options: dict[str, Any]) -> Signal:
    """A step that takes each number alone."""
    signals = [value for value in given if isinstance(value, Signal)]
    others = [value for value in given if not isinstance(value, Signal | None)]
    if not all(isinstance(value, np.ndarray) for value in others):
        raise Refusal(f"This network uses {op} in a way that no dense layer does. {ONLY_DENSE}")
    x = signals[0]
    if any(other.z is not x.z or other.rank != x.rank for other in signals):
        raise Refusal(f"This network joins two paths with {op}, as a residual does. {ONLY_DENSE}")
    if any(value.size != 1 or (value.ndim and not x.steps) for value in others):
        c, is_first = others[0], given[0] is x
        match op:
            case "Add":
                return x.scaled(1, c)
            case "Sub":
                return x.scaled(1, -c) if is_first else x.scaled(-1, c)
            case "Mul":
                return x.scaled(c, 0)
            case "Div" if is_first:
                return x.scaled(1 / c, 0)
        raise Refusal(f"This network uses {op} with a number for each unit. {ONLY_DENSE}")
    curves = [v.curve if isinstance(v, Signal) else v if v is None else v.item() for v in given]
    steps = tuple(dict.fromkeys([*(step for signal in signals for step in signal.steps), op]))
    return Signal(x.z, x.rank, EACH_NUMBER[op](*curves, **options) * 1.0, steps)


def _same(curve: np.ndarray, wanted: np.ndarray) -> bool:
    return np.allclose(curve, wanted, rtol=1e-6, atol=1e-6)


def _a_number_a_unit(values: Any) -> np.ndarray:
    if np.size(values) != np.atleast_1d(values).shape[-1]:
        raise Refusal(f"This network treats the rows of a batch differently. {ONLY_DENSE}")
    return np.ravel(values).astype(float)
