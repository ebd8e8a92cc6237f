"""Write a network out as a program that needs nothing from this package."""

from functools import cache
from typing import Any

import numpy as np

from lesson_code import activations
from lesson_code.checks.numbers import as_finite
from lesson_code.network import Layer, Network

_IN_PYTORCH = {
    "relu": "nn.ReLU()",
    "leaky_relu": "nn.LeakyReLU({leak})",
    "sigmoid": "nn.Sigmoid()",
    "tanh": "nn.Tanh()",
    "softplus": "nn.Softplus()",
    "silu": "nn.SiLU()",
    "gelu": "nn.GELU()",
    "gelu_tanh": 'nn.GELU(approximate="tanh")',
}


def to_numpy_code(network: Network, decimals: int | None = None) -> str:
    """Python source with the network's weights, and a function `forward(x)`.

    The weights are exact, unless you round them to `decimals` for shorter lines.

    >>> from lesson_code import to_numpy_code, xor_net
    >>> program = {}
    >>> exec(to_numpy_code(xor_net()), program)
    >>> program["forward"]([0, 1])
    array([1.])
    """
    functions: dict[str, str] = {}
    lines = []
    for n, layer in enumerate(network.layers, start=1):
        name, leak = _built_in(layer)
        h = f"h @ W{n}.T + b{n}"
        if name != "identity":
            functions |= _definitions(name)
            h = f"{name}({h}{f', leak={leak}' if leak else ''})"
        lines.append(f"    h = {h}\n")
    weights = _weights(network, decimals, "np.array", "np.frombuffer")
    imports = "import base64\n" * _is_large(network, decimals)
    imports += "import math\n" * ("math." in "".join(functions.values()))
    forward = (
        '@np.errstate(over="ignore")  # where exp(-z) overflows, sigmoid is still right: 0\n'
        * ("sigmoid" in functions)
        + "def forward(x):\n"
        '    """Give the outputs for one input, or for a batch with one row an example."""\n'
        f"    h = np.asarray(x, dtype=float)\n{''.join(lines)}    return h\n"
    )
    top = f"{imports}\nimport numpy as np\n\n{weights}".lstrip()
    return "\n\n\n".join([top, *functions.values(), forward])


def to_pytorch_code(network: Network, decimals: int | None = None) -> str:
    """Python source that builds the network in PyTorch, weights and all, as `model`.

    >>> from lesson_code import to_pytorch_code, xor_net
    >>> to_pytorch_code(xor_net()).splitlines()[3:6]
    ['model = nn.Sequential(', '    nn.Linear(2, 2),', '    nn.ReLU(),']
    """
    modules: list[str] = []
    loads = []
    for n, layer in enumerate(network.layers, start=1):
        name, leak = _built_in(layer)
        loads.append(f'    "{len(modules)}.weight": W{n}, "{len(modules)}.bias": b{n},\n')
        modules.append(f"nn.Linear({layer.W.shape[1]}, {len(layer.W)})")
        if name != "identity":
            modules.append(_IN_PYTORCH[name].format(leak=leak or 0.01))
    model = "".join(f"    {module},\n" for module in modules)
    return "import base64\n\n" * _is_large(network, decimals) + (
        f"import torch\nfrom torch import nn\n\nmodel = nn.Sequential(\n{model})\n\n"
        f"{_weights(network, decimals, 'torch.tensor', 'torch.frombuffer')}\n\n"
        f"model.load_state_dict({{\n{''.join(loads)}}})\n"
    )


def _is_large(network: Network, decimals: int | None) -> bool:
    """Python takes minutes, and gigabytes, to read millions of numbers written out in full."""
    return decimals is None and network.n_parameters > 100_000


def _packed(W: np.ndarray, reader: str) -> str:
    import base64

    dtype = "float32" if np.array_equal(W.astype(np.float32), W) else "float64"
    data = f'bytearray(base64.b64decode("{base64.b64encode(W.astype(dtype).tobytes()).decode()}"))'
    return f"{reader}({data}, dtype={reader.split('.')[0]}.{dtype}).reshape{W.shape}"


def _weights(network: Network, decimals: int | None, array: str, reader: str) -> str:
    blocks = []
    for n, layer in enumerate(network.layers, start=1):
        W, b = as_finite(layer.W, f"W{n}").astype(float), as_finite(layer.b, f"b{n}").astype(float)
        W, b = (W, b) if decimals is None else (W.round(decimals), b.round(decimals))
        if _is_large(network, decimals):
            matrix = _packed(W, reader)
        else:
            matrix = f"{array}([\n" + "".join(f"    {row},\n" for row in W.tolist()) + "])"
        blocks.append(f"W{n} = {matrix}\nb{n} = {array}({b.tolist()})")
    return "\n\n".join(blocks)


def _built_in(layer: Layer) -> tuple[str, float | None]:
    """The name of the layer's activation, and its leak if it has one of its own."""
    f, leak = layer.activation, getattr(layer.activation, "leak", None)
    if not (f.is_built_in or leak):
        raise ValueError(f"can't write out {f}: only the activations of lesson_code are known")
    return "leaky_relu" if leak else f.name, leak


@cache
def _definitions(name: str) -> dict[str, str]:
    """A function's own source, without its docstring, after that of each function that it calls."""
    import inspect

    formula: Any = inspect.unwrap(getattr(activations, name))
    leak = "".join(f", leak={leak}" for leak in formula.__defaults__ or ())
    body = inspect.getsource(formula).rpartition('"""')[2].rstrip()
    called = [n for n in formula.__code__.co_names if f" {n}(" in body]
    before = {n: source for other in called for n, source in _definitions(other).items()}
    return before | {name: f"def {name}(z{leak}):{body}"}
