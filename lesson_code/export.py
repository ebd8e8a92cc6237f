"""Write a network out as a NumPy program that needs nothing from this package."""

from lesson_code import activations
from lesson_code.activation import Activation
from lesson_code.network import Network

_SIGMOID = "np.exp(-np.logaddexp(0, -z))"
_FORMULAS = {
    activations.relu: "np.maximum(z, 0)",
    activations.leaky_relu: "np.where(z > 0, z, 0.01 * z)",
    activations.sigmoid: f"{_SIGMOID}  # 1 / (1 + exp(-z)), without overflow",
    activations.tanh: "np.tanh(z)",
    activations.softplus: "np.logaddexp(0, z)  # log(1 + exp(z)), without overflow",
    activations.silu: f"z * {_SIGMOID}  # z * sigmoid(z), without overflow",
    activations.gelu: "z * np.vectorize(math.erfc)(-z / np.sqrt(2)) / 2",
    activations.gelu_tanh: "z * (1 + np.tanh(np.sqrt(2 / np.pi) * (z + 0.044715 * z**3))) / 2",
}


def to_numpy_code(network: Network, decimals: int | None = None) -> str:
    """Python source with the network's weights, and a function `forward(x)`.

    The weights are exact, unless you round them to `decimals` for shorter lines.

    >>> from lesson_code import xor_net
    >>> program = {}
    >>> exec(to_numpy_code(xor_net()), program)
    >>> program["forward"]([0, 1])
    array([1.])
    """
    weights, functions, lines = [], {}, []
    for number, layer in enumerate(network.layers, start=1):
        W, b = (part if decimals is None else part.round(decimals) for part in (layer.W, layer.b))
        rows = "".join(f"    {row},\n" for row in W.tolist())
        bias = f"b{number} = np.array({b.tolist()})"
        weights.append(f"W{number} = np.array([\n{rows}])\n{bias}")
        z = f"h @ W{number}.T + b{number}"
        if layer.activation is activations.identity:
            lines.append(f"    h = {z}\n")
        else:
            functions[_definition(layer.activation)] = layer.activation
            lines.append(f"    h = {layer.activation}({z})\n")
    imports = "import math\n\n" * (activations.gelu in functions.values()) + "import numpy as np"
    forward = (
        "def forward(x):\n"
        '    """Give the outputs for one input, or for a batch with one row an example."""\n'
        f"    h = np.asarray(x, dtype=float)\n{''.join(lines)}    return h\n"
    )
    return "\n\n\n".join(["\n\n".join([imports, *weights]), *functions, forward])


def _definition(activation: Activation) -> str:
    name = activation.name
    if activation in _FORMULAS:
        return f"def {name}(z):\n    return {_FORMULAS[activation]}"
    if name.startswith("leaky_relu_with("):
        body = "return lambda z: np.where(z > 0, z, slope * z)"
        return f"def leaky_relu_with(slope):\n    {body}"
    raise ValueError(f"can't write out {name}: only the activations of lesson_code are known")
