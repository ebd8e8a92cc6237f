"""What a neural network computes, in plain NumPy. Drawings are in `lesson_code.pictures`."""

from lesson_code.activation import Activation, as_activation
from lesson_code.activations import (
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
from lesson_code.analysis import collapse, dead_units
from lesson_code.digits import digit_reader, load_digits
from lesson_code.export import to_numpy_code
from lesson_code.network import Layer, Network, Step, neuron
from lesson_code.strokes import strokes_to_pixels
from lesson_code.toy_data import circles, spirals, xor_points
from lesson_code.training import accuracy, gradients, random_network, train
from lesson_code.vectors import cross_entropy, layer_norm, softmax
from lesson_code.worked import FRUITS, fruit_net, tiny_mlp, xor_net

__all__ = [
    "FRUITS",
    "Activation",
    "Layer",
    "Network",
    "Step",
    "accuracy",
    "as_activation",
    "circles",
    "collapse",
    "cross_entropy",
    "dead_units",
    "digit_reader",
    "fruit_net",
    "gelu",
    "gelu_tanh",
    "gradients",
    "identity",
    "layer_norm",
    "leaky_relu",
    "leaky_relu_with",
    "load_digits",
    "neuron",
    "random_network",
    "relu",
    "sigmoid",
    "silu",
    "softmax",
    "softplus",
    "spirals",
    "strokes_to_pixels",
    "tanh",
    "tiny_mlp",
    "to_numpy_code",
    "train",
    "xor_net",
    "xor_points",
]
