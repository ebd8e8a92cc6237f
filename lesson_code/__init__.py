"""What a neural network computes, in plain NumPy. Drawings are in `lesson_code.pictures`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# fmt: off
from lesson_code.activations import (
    Activation,
    as_activation,
    gelu,
    gelu_tanh,
    identity,
    leaky_relu,
    leaky_relu_with,
    relu,
    sigmoid,
    silu,
    softplus,
    tanh,
)
from lesson_code.analysis import clean_trace, collapse, dead_units
from lesson_code.export import to_numpy_code, to_pytorch_code
from lesson_code.network import Layer, Network, Step, neuron
from lesson_code.preparing import fold_scaling, hold_out, mean_and_spread
from lesson_code.runs import training_run
from lesson_code.training import accuracy, gradients, random_network, train
from lesson_code.vectors import cross_entropy, layer_norm, softmax, squared_error
from lesson_code.worked.digits import digit_reader, load_digits
from lesson_code.worked.networks import FRUITS, fruit_net, tiny_mlp, xor_net
from lesson_code.worked.strokes import strokes_to_pixels
from lesson_code.worked.toy_data import circles, spirals, xor_points

__all__ = [  # noqa: RUF022  (in the lesson's order)
    "neuron", "Layer", "Network", "Step",
    "Activation", "as_activation", "identity", "relu", "leaky_relu", "leaky_relu_with",
    "sigmoid", "tanh", "softplus", "silu", "gelu", "gelu_tanh",
    "softmax", "cross_entropy", "squared_error", "layer_norm",
    "clean_trace", "dead_units", "collapse",
    "random_network", "gradients", "train", "training_run", "accuracy",
    "hold_out", "mean_and_spread", "fold_scaling",
    "to_numpy_code", "to_pytorch_code",
    "FRUITS", "fruit_net", "tiny_mlp", "xor_net", "xor_points", "circles", "spirals",
    "load_digits", "digit_reader", "strokes_to_pixels",
    "language_model",
    "load_table", "Table", "column_names", "penguins_file", "learn", "load_network",
]
# fmt: on

if TYPE_CHECKING:
    from lesson_code.files.learning import learn
    from lesson_code.files.table import Table, column_names, load_table, penguins_file
    from lesson_code.files.trained import load_network
    from lesson_code.language import language_model

# These are loaded when first asked for, so that most pages never download them.
_LOADED_LATER = {
    "language_model": "language",
    "learn": "files.learning",
    "load_network": "files.trained",
    **dict.fromkeys(["Table", "column_names", "load_table", "penguins_file"], "files.table"),
}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    return getattr(import_module(f"{__name__}.{_LOADED_LATER[name]}"), name)
