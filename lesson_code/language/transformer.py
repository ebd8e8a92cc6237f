"""One block of a transformer. X always has a row for each token."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lesson_code import Layer, layer_norm, softmax

HEADS = 4


@dataclass
class Norm:
    """LayerNorm, then a gain and a bias for each column, which the model has learnt."""

    gain: np.ndarray
    bias: np.ndarray

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return np.asarray(layer_norm(X) * self.gain + self.bias)


def heads(X: np.ndarray) -> np.ndarray:
    """Share the columns out among the heads: (tokens, 128) becomes (4, tokens, 32)."""
    return X.reshape(len(X), HEADS, -1).swapaxes(0, 1)


def rotate(X: np.ndarray, first: int = 0) -> np.ndarray:
    """Mark each token's position: turn four pairs of its numbers, like hands on four clocks."""
    angles = np.outer(first + np.arange(X.shape[-2]), [1, 0.1, 0.01, 0.001])
    cos, sin = np.cos(angles).astype(X.dtype), np.sin(angles).astype(X.dtype)
    a, b, rest = X[..., :4], X[..., 4:8], X[..., 8:]
    return np.concatenate([a * cos - b * sin, a * sin + b * cos, rest], axis=-1)


class BlockStep(NamedTuple):
    """What one block worked out."""

    K: np.ndarray  # every token's keys so far, head by head
    V: np.ndarray  # and its values
    shares: np.ndarray  # [head, token, the token that it reads]
    mlp_input: np.ndarray
    X: np.ndarray


@dataclass
class Block:
    """Attention and an MLP both read X, and both add to it."""

    attention_norm: Norm
    query: Layer
    key: Layer
    value: Layer
    mix: Layer
    mlp_norm: Norm
    mlp: Callable[[np.ndarray], np.ndarray]  # a Network, 128 → 512 → 128, until it is replaced

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return self.step(X).X

    def step(self, X: np.ndarray, past: BlockStep | None = None) -> BlockStep:
        """No token looks ahead, so the work on `past` tokens needn't be done again."""
        first = past.K.shape[1] if past else 0
        A, M = self.attention_norm(X), self.mlp_norm(X)
        Q, K = rotate(heads(self.query(A)), first), rotate(heads(self.key(A)), first)
        V = heads(self.value(A))
        if past:
            K, V = np.hstack([past.K, K]), np.hstack([past.V, V])
        scores = Q @ K.mT / Q.shape[-1] ** 0.5
        seen = np.tri(len(X), first + len(X), first, dtype=bool)
        shares = softmax(np.where(seen, scores, -np.inf))
        attention = self.mix(np.concatenate(shares @ V, axis=-1))
        return BlockStep(K, V, shares, M, X + attention + self.mlp(M))
