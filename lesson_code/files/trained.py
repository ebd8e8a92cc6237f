"""Opens a trained network. A file's contents say what it is, never its name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lesson_code import activations
from lesson_code.activations import Activation, as_activation, identity, sigmoid
from lesson_code.files import limits
from lesson_code.files.checkpoints import FROM_PYTORCH, read_checkpoint
from lesson_code.files.limits import File, Refusal
from lesson_code.files.onnx_graph import read_onnx
from lesson_code.files.stacking import Dense, stack
from lesson_code.files.tensors import read_npz, read_safetensors
from lesson_code.network import Layer, Network
from lesson_code.training import copy_of

_FROM_KERAS = (
    'This is a Keras file. In Keras, run np.savez("network.npz", *model.get_weights()), '
    "and open network.npz."
)
_FROM_PICKLE = (
    "This is a pickle, which can't be opened without running code from it. From PyTorch, "
    f"{FROM_PYTORCH} From scikit-learn, save it with open('network.onnx', 'wb').write("
    "skl2onnx.to_onnx(model, X[:1].astype('float32')).SerializeToString())."
)
_PICKLES = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05", b"ccopy_reg", b"\x78", b"\x1f\x8b")


def load_network(
    path: File, activation: Any = None, *, last: Any = identity, order: Sequence[str] = ()
) -> Network:
    """Open a stack of dense layers from ONNX, safetensors, .npz or a PyTorch checkpoint.

    The network ends at its logits, and one sigmoid output becomes two logits. No code from the
    file is run. Only ONNX stores more than weights, so the other formats need to be told:

    - `activation` follows every layer but the last. Give a list if they differ.
    - `last` follows the last layer, if that is something other than softmax.
    - `order` lists the layers' names from first to last, if nothing else settles it.

    >>> import numpy as np, tempfile
    >>> from lesson_code import load_network, relu
    >>> path = tempfile.mkdtemp() + "/xor.npz"
    >>> np.savez(path, W1=[[1, 1], [1, 1]], b1=[0, -1], W2=[[1, -2]], b2=[0])
    >>> load_network(path, activation=relu)([0, 1])
    array([1.])
    """
    found = _read(limits.read(path, limits.NETWORK_MEGABYTES), Path(path).parent)
    if isinstance(found, Network):
        return _to_logits(copy_of(found))
    dense = stack(found, [name.strip() for name in order if name.strip()])
    functions = [*_between(dense, activation), _function(last)]
    layers = [Layer(layer.W, layer.b, f) for layer, f in zip(dense, functions, strict=True)]
    return _to_logits(Network(layers))


def _read(data: bytes, folder: Path) -> Network | dict[str, np.ndarray]:
    if data.startswith(b"PK\x03\x04"):
        with limits.read_as("a whole zip archive"):
            archive = limits.unzip(data)
        names = archive.namelist()
        if "model.weights.h5" in names:
            raise Refusal(_FROM_KERAS)
        if any(name.endswith("/data.pkl") for name in names):
            with limits.read_as("a PyTorch checkpoint"):
                return read_checkpoint(archive)
        if not all(name.endswith(".npy") for name in names):
            raise Refusal(f"This archive is no checkpoint or .npz. From PyTorch, {FROM_PYTORCH}")
        with limits.read_as("an .npz file"):
            return read_npz(archive)
    if data[8:9] == b"{" and not any(data[4:8]):
        with limits.read_as("a safetensors file"):
            return read_safetensors(data)
    if data.startswith(b"\x89HDF"):
        raise Refusal(_FROM_KERAS)
    if data.startswith(_PICKLES):
        raise Refusal(_FROM_PICKLE)
    if not data.startswith(b"\x08"):  # ONNX opens with its version
        raise Refusal("This is not ONNX, safetensors, .npz or a PyTorch checkpoint.")
    with limits.read_as("an ONNX file"):
        return read_onnx(data, folder)


def _between(dense: list[Dense], given: Any) -> list[Activation]:
    n, names = len(dense) - 1, " → ".join(layer.name for layer in dense)
    if isinstance(given, list | tuple):
        if len(given) != n:
            raise Refusal(f"The layers are {names}, so `activation` must list {n} functions.")
        return [_function(f) for f in given]
    if n and given is None:
        raise Refusal(
            f"This file holds the weights of {n + 1} layers, but not the activation between them. "
            "Set `activation` to the one that the network was trained with, such as relu."
        )
    # nn.Sequential numbers its activations too, so a gap in the numbers is where one stood.
    stems, _, places = zip(*(layer.name.rpartition(".") for layer in dense), strict=True)
    steps = np.diff([int(place) for place in places if place.isdecimal()]).tolist()
    if len(set(stems)) == 1 and len(steps) == n and 1 in steps and max(steps) > 1:
        raise Refusal(
            f"The layers are {names}, so some have nothing between them and some have something. "
            f"Set `activation` to a list of {n} functions, with identity for nothing."
        )
    return [_function(given) for _ in range(n)]


def _function(given: Any) -> Activation:
    named = getattr(activations, given.lower(), given) if isinstance(given, str) else given
    return as_activation(named if isinstance(named, Activation) else given)


def _to_logits(network: Network) -> Network:
    """σ(z) is the second share of softmax(0, z)."""
    *layers, last = network.layers
    if last.activation is sigmoid and len(last.b) == 1:
        last = Layer(np.vstack([0 * last.W, last.W]), [0, *last.b])
    return Network([*layers, last], outputs=network.outputs)
