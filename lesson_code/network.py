"""The forward pass: a neuron, a layer of neurons, and a network of layers."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from lesson_code.activation import Activation, Formula, as_activation
from lesson_code.activations import identity
from lesson_code.arrays import Numbers, as_finite, plain
from lesson_code.shapes import check_bias, check_input


def neuron(x: Numbers, w: Numbers, b: float, activation: Formula = identity) -> Any:
    """One neuron's output, f(w·x + b). A batch of inputs gives one output for each row.

    >>> round(neuron(x=[2, 1], w=[0.5, -0.3], b=0.1), 3)
    0.8
    """
    x, w = np.atleast_1d(as_finite(x, "x"), as_finite(w, "w"))
    if w.ndim != 1 or x.shape[-1] != len(w):
        raise ValueError(
            f"x has shape {x.shape} and w has shape {w.shape}, "
            "but a neuron needs a flat list with one weight for each input"
        )
    if np.shape(b) not in [(), (1,)]:
        raise ValueError(f"a neuron has one bias, but b has shape {np.shape(b)}")
    return plain(Layer([w], b, activation)(x)[..., 0])


class Step(NamedTuple):
    """What one layer worked out: its weighted sums `z`, and its outputs `h = f(z)`.

    >>> Layer([[2]], [1]).step([3])
    Step(z=array([7.]), h=array([7.]))
    """

    z: np.ndarray
    h: np.ndarray


class _Drawable:
    def _repr_svg_(self: Any) -> str:
        from lesson_code.pictures import draw_network  # loaded only when something is drawn

        return draw_network(self)._repr_svg_()


class Layer(_Drawable):
    """Neurons that share an input: h = f(x @ W.T + b). W has one row for each neuron.

    >>> from lesson_code import relu
    >>> layer = Layer(W=[[0.8, -0.5], [0.3, 0.6]], b=[0.1, -0.2], activation=relu)
    >>> layer
    Layer(2 → 2, relu)
    >>> layer([[1, 0.5], [0, 1]])
    array([[0.65, 0.4 ],
           [0.  , 0.4 ]])
    """

    W: np.ndarray
    b: np.ndarray
    activation: Activation

    def __init__(self, W: Numbers, b: Numbers, activation: Formula = identity) -> None:
        for name, value in [("W", W), ("b", b), ("activation", activation)]:
            setattr(self, name, value)
        check_bias(self.W, self.b)

    def __setattr__(self, name: str, value: Any) -> None:
        """Copy and check each part, whether it is given at the start or swapped in later."""
        if name in ("W", "b"):
            value = np.array(as_finite(value, name), ndmin=1)
        elif name == "activation":
            value = as_activation(value)
        super().__setattr__(name, value)

    def __call__(self, x: Numbers) -> np.ndarray:
        return self.step(as_finite(x, "x")).h

    def step(self, x: Any, name: str = "x") -> Step:
        """Work out z, then h. Errors call the input `name`."""
        x = x if isinstance(x, np.ndarray) and x.dtype.kind == "f" else as_finite(x, name)
        check_bias(self.W, self.b)
        check_input(self.W, x.shape, name)
        z = x @ self.W.T
        z += self.b
        z = z.astype(x.dtype, copy=False)
        return Step(z, self.activation(z))

    @property
    def n_parameters(self) -> int:
        """The number of weights and biases: in·out + out."""
        return self.W.size + self.b.size

    def __repr__(self) -> str:
        return f"Layer({self.W.shape[-1]} → {len(self.W)}, {self.activation})"


class Network(_Drawable):
    """Layers in a row, each feeding the next. Names for `inputs` and `outputs` label pictures.

    >>> from lesson_code import relu
    >>> network = Network([Layer([[1], [-1]], [0, 0], relu), Layer([[1, 1]], [0])])
    >>> network
    Network([Layer(1 → 2, relu), Layer(2 → 1, identity)])
    >>> network([-3]), network.n_parameters
    (array([3.]), 7)
    >>> network.trace([-3])[0]
    Step(z=array([-3.,  3.]), h=array([0., 3.]))
    """

    def __init__(
        self,
        layers: Iterable[Layer],
        inputs: Iterable[str] | None = None,
        outputs: Iterable[str] | None = None,
    ) -> None:
        self.layers = list(layers) if isinstance(layers, Iterable) else []
        if not self.layers or not all(isinstance(layer, Layer) for layer in self.layers):
            raise TypeError("a network needs a list of layers: Network([Layer(W, b), ...])")
        for number, (before, layer) in enumerate(pairwise(self.layers), start=1):
            source = f"the output of layer {number}, whose W is {before.W.shape},"
            check_input(layer.W, before.b.shape, source)
        self.inputs = _names(inputs, self.layers[0].W.shape[1], "inputs")
        self.outputs = _names(outputs, len(self.layers[-1].W), "outputs")

    def __call__(self, x: Numbers) -> np.ndarray:
        return self.trace(x)[-1].h

    def trace(self, x: Numbers) -> list[Step]:
        """Run the forward pass, and keep each layer's `z` and `h`."""
        h, name, steps = as_finite(x, "x"), "x", []
        for number, layer in enumerate(self.layers, start=1):
            steps.append(layer.step(h, name))
            h, name = steps[-1].h, f"the output of layer {number}"
        return steps

    @property
    def n_parameters(self) -> int:
        """The number of weights and biases in all the layers."""
        return sum(layer.n_parameters for layer in self.layers)

    def __repr__(self) -> str:
        return f"Network({self.layers})"


def _names(names: Iterable[str] | None, count: int, what: str) -> tuple[str, ...] | None:
    if names is None:
        return None
    given = (names,) if isinstance(names, str) else tuple(map(str, names))
    if len(given) != count:
        raise ValueError(f"{what} needs one name for each of the network's {count}, not {given}")
    return given
