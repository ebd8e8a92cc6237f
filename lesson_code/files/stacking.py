"""From named arrays to dense layers in order. Where the file leaves a doubt, this asks."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from lesson_code.files import limits
from lesson_code.files.limits import Refusal

ONLY_DENSE = "Only a stack of dense layers, with activations between, can be opened."

_PART = re.compile(
    r"(?P<before>|.*[._/ ])(?:(?P<W>weights?|kernel|coefs?|w)|bias(?:es)?|intercepts?|b)"
    r"[._]?(?P<after>\d*)(?::0)?",
    re.IGNORECASE,
)
_OTHER_LAYERS = {
    r"running_(mean|var)|moving_mean|num_batches": "batch normalisation (BatchNorm)",
    r"weight_[ih]h|recurrent": "a recurrent layer (LSTM, GRU or RNN)",
    r"attn|attention|in_proj|[qkv]_proj|query": "attention",
    r"(^|[._/])(emb(ed(ding)?s?)?|wte)\d*[._/]": "an embedding",
    r"gate_proj|shortcut|skip|residual|downsample": "a branch, such as a residual connection",
}


class Dense(NamedTuple):
    name: str
    W: np.ndarray
    b: np.ndarray
    has_bias: bool


def stack(arrays: dict[str, np.ndarray], order: list[str]) -> list[Dense]:
    layers = _oriented(_paired(_named(arrays)))
    if order:
        by_name = {layer.name: layer for layer in layers}
        if sorted(order) != sorted(by_name):
            raise Refusal(f"`order` must name each layer once: {', '.join(by_name)}.")
        layers = [by_name[name] for name in order]
    found = [layers] if order else _orders(layers)
    sizes = ", ".join(f"{name} ({W.shape[1]} → {len(W)})" for name, W, *_ in layers[:12])
    if not found or any(len(a.W) != b.W.shape[1] for a, b in pairwise(found[0])):
        hint = " The first has no bias, as with an embedding." * (not layers[0].has_bias)
        raise Refusal(f"These layers don't each feed the next: {sizes}.{hint} {ONLY_DENSE}")
    if not order and len(layers) > 1 and not layers[0].has_bias and layers[0] is not found[0][0]:
        raise Refusal(
            f"Layer {layers[0].name} has no bias and doesn't fit first, as with an embedding. If "
            f"it is dense, set `order` to the layers' names, from first to last: {sizes}."
        )
    if len(found) > 1:
        raise Refusal(
            f"The file doesn't say in which order its layers run: {sizes}. "
            "Set `order` to their names, from first to last."
        )
    return found[0]


def _named(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """np.savez numbers unnamed arrays. Each vector is then the bias of the matrix before it."""
    if not all(re.fullmatch(r"arr_\d+", name) for name in arrays):
        return arrays
    named, layer = {}, 0
    for name in sorted(arrays, key=_numbers):
        layer += arrays[name].ndim > 1 or f"b{layer}" in named
        named[f"{'W' if arrays[name].ndim > 1 else 'b'}{layer}"] = arrays[name]
    return named


def _paired(arrays: dict[str, np.ndarray]) -> list[tuple[str, str, np.ndarray, np.ndarray | None]]:
    """Each layer's name, the word for its weights, its weights and its bias."""
    for pattern, kind in _OTHER_LAYERS.items():
        if name := next((name for name in arrays if re.search(pattern, name, re.I)), None):
            raise Refusal(f"{name!r} belongs to {kind}. {ONLY_DENSE}")
    weights: dict[str, tuple[str, np.ndarray]] = {}
    biases: dict[str, np.ndarray] = {}
    for name, array in arrays.items():
        part = _PART.fullmatch(name[:300])
        layer = part and (part["before"][:-1] or "layer") + part["after"]
        if array.ndim > 2:
            raise Refusal(
                f"{name!r} has shape {array.shape}, as a convolution (Conv) has. {ONLY_DENSE}"
            )
        if not part or not layer or layer in (weights if part["W"] else biases):
            raise Refusal(f"{name!r} is not named as a layer's weight or bias is. {ONLY_DENSE}")
        if part["W"] and (array.ndim < 2 or not array.size):
            raise Refusal(f"{name!r} is no matrix: it may be LayerNorm's or PReLU's. {ONLY_DENSE}")
        if not np.isfinite(array).all():
            raise Refusal(f"{name!r} holds NaN or infinity, so its training went wrong.")
        if part["W"]:
            weights[layer] = part["W"].lower(), array.astype(float)
        else:
            biases[layer] = array.astype(float).reshape(-1) if 1 in array.shape else array
    if lone := biases.keys() - weights.keys():
        raise Refusal(
            f"Layer {min(lone)} has a vector but no matrix, as a normalisation has. {ONLY_DENSE}"
        )
    if not weights:
        raise Refusal("The file holds no weights.")
    limits.within(len(weights), limits.LAYERS, "layers")
    return [(name, *weights[name], biases.get(name)) for name in weights]


def _oriented(parts: list[tuple[str, str, np.ndarray, np.ndarray | None]]) -> list[Dense]:
    """PyTorch keeps W as (out, in), and Keras as (in, out). Biases show which, or else names do."""
    for name, _, W, b in parts:
        if b is not None and b.shape not in (W.shape[:1], W.shape[1:]):
            raise Refusal(f"Layer {name} has weights of shape {W.shape}, but a bias of {b.shape}.")
    turned = {len(b) != len(W) for *_, W, b in parts if b is not None and len(W) != len(W.T)}
    by_word = {"weight": False, "kernel": True, "coef": True, "coefs": True}
    turned = turned or {by_word[word] for _, word, *_ in parts if word in by_word}
    if len(turned) != 1:
        raise Refusal(
            "The file doesn't show whether each W has a row or a column for each neuron. Name "
            "them weight1, weight2… if it is a row, or kernel1, kernel2… if it is a column, "
            "and the biases bias1, bias2…"
        )
    layers = [(name, W.T if True in turned else W, b) for name, _, W, b in parts]
    return [
        Dense(name, W, np.zeros(len(W)) if b is None else b, b is not None) for name, W, b in layers
    ]


def _orders(layers: list[Dense]) -> list[list[Dense]]:
    """Up to two orders in which the sizes fit, with fc2 before fc10 where that can be.

    A file lists layers by the alphabet, or as they were made, and neither is how they are called.
    But one that made up2 before up1 casts doubt on their numbers.
    """
    families: dict[str, list[Dense]] = {}
    for layer in layers:
        families.setdefault(re.sub(r"\d+", "#", layer.name), []).append(layer)
    queues = []
    for family in families.values():
        names = [layer.name for layer in family]
        is_sure = names in (sorted(names), sorted(names, key=_numbers))
        in_order = sorted(family, key=lambda layer: _numbers(layer.name))
        queues += [in_order] if is_sure else [[layer] for layer in family]
    tries, alone = iter(range(20_000)), [[layer] for layer in layers]
    return [*islice(_chains(queues, [], tries), 2)] or [*islice(_chains(alone, [], tries), 2)]


def _chains(
    queues: list[list[Dense]], chain: list[Dense], tries: Iterator[int]
) -> Iterator[list[Dense]]:
    if not any(queues):
        yield chain
    for i, queue in enumerate(queues):
        if queue and (not chain or len(chain[-1].W) == queue[0].W.shape[1]):
            if next(tries, None) is None:
                raise Refusal("The layers have too many possible orders. Set `order`.")
            yield from _chains(
                [*queues[:i], queue[1:], *queues[i + 1 :]], [*chain, queue[0]], tries
            )


def _numbers(name: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", name)]
