"""The forward pass: a neuron, a layer of neurons, and a network of layers."""

from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

import numpy as np

from lesson_code.activations import Activation, Formula, as_activation, identity
from lesson_code.checks import fit
from lesson_code.checks.edge import Guarded, checked
from lesson_code.checks.numbers import Numbers, as_finite, as_names, as_weights


def _as_f(function: Formula, name: str) -> Activation:
    return as_activation(function)


def _as_layers(layers: Any, name: str) -> list["Layer"]:
    layers = list(layers) if isinstance(layers, Iterable) else []
    if not layers or not all(isinstance(layer, Layer) for layer in layers):
        raise TypeError("a network needs a list of layers: Network([Layer(W, b), ...])")
    return list(layers)


@checked(fit.one_neuron, x=as_finite, w=as_finite, b=as_finite, activation=_as_f)
def neuron(x: Numbers, w: Numbers, b: float, activation: Formula = identity) -> Numbers:
    """One neuron's output, f(w·x + b). A batch of inputs gives one output for each row.

    >>> from lesson_code import neuron
    >>> round(neuron(x=[2, 1], w=[0.5, -0.3], b=0.1), 3)
    0.8
    """
    z = (w * x).sum(axis=-1) + b
    return activation(z)


class Step(NamedTuple):
    """What one layer worked out: its weighted sums `z`, and its outputs `h = f(z)`.

    >>> from lesson_code import Layer
    >>> Layer([[2]], [1]).step([3])
    Step(z=array([7.]), h=array([7.]))
    """

    z: np.ndarray
    h: np.ndarray


class _Model(Guarded):
    def _picture(self: Any) -> Any:
        from lesson_code.pictures import draw_network  # loaded only when something is drawn

        return draw_network(self)

    def _repr_svg_(self) -> str:
        return str(self._picture()._repr_svg_())

    def _repr_svg_at_(self, width: int) -> str:
        return str(self._picture()._repr_svg_at_(width))


class Layer(_Model):
    """Neurons that share an input: h = f(x @ W.T + b). W has one row for each neuron.

    >>> from lesson_code import Layer, relu
    >>> layer = Layer(W=[[0.8, -0.5], [0.3, 0.6]], b=[0.1, -0.2], activation=relu)
    >>> layer
    Layer(2 → 2, relu)
    >>> layer([[1, 0.5], [0, 1]])
    array([[0.65, 0.4 ],
           [0.  , 0.4 ]])
    """

    _parts: ClassVar = {"W": as_weights, "b": as_weights, "activation": _as_f}

    def __init__(self, W: Numbers, b: Numbers, activation: Any = identity) -> None:
        self.W: np.ndarray = W
        self.b: np.ndarray = b
        self.activation: Activation = activation
        fit.check_bias(self.W, self.b)

    @checked(x=as_finite)
    def __call__(self, x: Numbers) -> np.ndarray:
        return self.step(x).h

    @fit.checked_step
    def step(self, x: Numbers) -> Step:
        """Work out z, then h."""
        z = x @ self.W.T + self.b
        return Step(z, h=self.activation(z))

    @property
    def n_parameters(self) -> int:
        """The number of weights and biases: in·out + out."""
        return self.W.size + self.b.size

    def __repr__(self) -> str:
        return f"Layer({self.W.shape[-1]} → {len(self.W)}, {self.activation})"


class Network(_Model):
    """Layers in a row, each feeding the next. Names for `inputs` and `outputs` label pictures.

    >>> from lesson_code import Layer, Network, relu
    >>> network = Network([Layer([[1], [-1]], [0, 0], relu), Layer([[1, 1]], [0])])
    >>> network
    Network([Layer(1 → 2, relu), Layer(2 → 1, identity)])
    >>> network([-3]), network.n_parameters
    (array([3.]), 7)
    >>> network.trace([-3])[0]
    Step(z=array([-3.,  3.]), h=array([0., 3.]))
    """

    _parts: ClassVar = {"layers": _as_layers, "inputs": as_names, "outputs": as_names}

    def __init__(self, layers: Any, inputs: Any = None, outputs: Any = None) -> None:
        self.layers: list[Layer] = layers
        self.inputs: tuple[str, ...] | None = inputs
        self.outputs: tuple[str, ...] | None = outputs
        fit.check_network(self)

    def __call__(self, x: Numbers) -> np.ndarray:
        return self.trace(x)[-1].h

    @checked(fit.layers_in_a_row, x=as_finite)
    def trace(self, x: Numbers) -> list[Step]:
        """Run the forward pass, and keep each layer's `z` and `h`."""
        steps = []
        for layer in self.layers:
            steps.append(layer.step(x))
            x = steps[-1].h
        return steps

    @property
    def n_parameters(self) -> int:
        """The number of weights and biases in all the layers."""
        return sum(layer.n_parameters for layer in self.layers)

    def __repr__(self) -> str:
        return f"Network({self.layers})"
