"""Reads what a picture is given, and says plainly when it can't be drawn."""

from collections.abc import Mapping
from operator import index
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lesson_code import Activation, Layer, Network, identity

from .notation import named

Floats: TypeAlias = NDArray[np.float64]
Examples: TypeAlias = ArrayLike | Mapping[str, ArrayLike]
Handles: TypeAlias = Mapping[str, Any]

_SPELLINGS = {
    "relu": "ReLU",
    "leaky_relu": "Leaky ReLU",
    "gelu": "GELU",
    "gelu_tanh": "GELU (tanh form)",
    "silu": "SiLU",
}


def as_vector(values: ArrayLike, name: str) -> Floats:
    """One row of numbers."""
    array = np.array(values, dtype=float, ndmin=1)
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"To draw {name}, give one row of numbers, not shape {array.shape}.")
    return array


def as_rows(examples: Examples, name: str) -> Floats:
    """A table with one row an example, from a table or a dict of named examples."""
    rows = list(examples.values()) if isinstance(examples, Mapping) else examples
    array = np.array(rows, dtype=float)
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"{name} needs one row for each example, not shape {array.shape}.")
    return array


def as_network(model: Network | Layer) -> Network:
    """A network, from a network or a single layer."""
    if not isinstance(model, Network | Layer):
        raise TypeError(f"This picture needs a Network or a Layer, not {type(model).__name__}.")
    return Network([model]) if isinstance(model, Layer) else model


def as_index(value: int, size: int, name: str) -> int:
    """A zero-based position among `size` things."""
    if not 0 <= index(value) < size:
        raise ValueError(f"{name} counts from 0, so it must be 0 to {size - 1}, not {value}.")
    return index(value)


def as_handles(handles: Handles | None, *parts: str) -> Handles:
    """The controls that a picture's parts set, by the part's name."""
    if not isinstance(handles, Mapping | None) or not set(handles or ()) <= set(parts):
        raise ValueError(f"handles is a dict whose keys are among {parts}, not {handles!r}.")
    return dict(handles or {})


def control_names(handles: Handles, part: str, size: int) -> list[str]:
    """A control for each of a part's numbers, from a list of labels or one matrix's label."""
    given = handles.get(part, [])
    names = [f"{given}[{i}]" for i in range(size)] if isinstance(given, str) else list(given)
    if names and len(names) != size:
        raise ValueError(f"handles needs {size} labels for {part}, one a number, not {names}.")
    return names


def largest(values: ArrayLike, at_least: float = 1) -> float:
    """The size of the largest finite value, for scaling colours and lengths."""
    sizes = np.abs(np.asarray(values, dtype=float))
    return float(sizes.max(initial=at_least, where=np.isfinite(sizes)))


def name_of(activation: Activation) -> str:
    """An activation's name as the lesson spells it."""
    return _SPELLINGS.get(activation.name.partition("_with(")[0], activation.name)


def layer_heading(index: int, layer: Layer) -> str:
    """A layer's number, from its zero-based index, with its activation if it has one."""
    activation = "" if layer.activation is identity else f", {name_of(layer.activation)}"
    return f"layer {index + 1}{activation}"


def unit_names(model: Network | Layer, index: int) -> list[str]:
    """The symbols of one layer's outputs: h₁, h₂ and so on, but ŷ at the end of a network."""
    layers = as_network(model).layers
    size, is_output = len(layers[index].b), isinstance(model, Network) and index == len(layers) - 1
    return ["ŷ"] if is_output and size == 1 else named(None, size, "ŷ" if is_output else "h")
