"""Points in the square from −1 to 1, in two classes that no straight line can separate."""

import numpy as np

from lesson_code.checks.numbers import as_count, as_size


def xor_points(n: int = 100, seed: int = 0, noise: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """Four patches, one in each corner. The label is 1 where x1 and x2 differ in sign.

    `noise` is the spread of a random nudge to each point.

    >>> from lesson_code import xor_points
    >>> X, labels = xor_points(4)
    >>> X.shape, labels.tolist()
    ((4, 2), [0, 1, 0, 1])
    """
    corners = np.resize([(1, 1), (-1, 1), (-1, -1), (1, -1)], (as_count(n, "n", least=1), 2))
    X = corners * np.random.default_rng(seed).uniform(0.1, 1, (n, 2))
    return _nudged(X, noise, seed), _take_turns(n)


def circles(n: int = 100, seed: int = 0, noise: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """A disc, labelled 1, inside a ring, labelled 0.

    `noise` is the spread of a random nudge to each point.

    >>> from lesson_code import circles
    >>> X, labels = circles(4)
    >>> ((X**2).sum(axis=1) < 0.25).tolist(), labels.tolist()
    ([False, True, False, True], [0, 1, 0, 1])
    """
    labels = _take_turns(n)
    outward, turns = np.random.default_rng(seed).random((2, n))
    radius = np.where(labels == 1, 0.45 * np.sqrt(outward), 0.7 + 0.3 * outward)
    return _nudged(_from_polar(radius, turns), noise, seed), labels


def spirals(n: int = 100, seed: int = 0, noise: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """Two arms that wind round each other. This is the hard one.

    `noise` is the spread of a random nudge to each point.

    >>> from lesson_code import spirals
    >>> X, labels = spirals(200)
    >>> X.shape, int(labels.sum())
    ((200, 2), 100)
    """
    labels = _take_turns(n)
    along = np.linspace(0.01, 1, n) ** 0.7  # more points far out, where the arms are longer
    X = _from_polar(0.08 + 0.88 * along, turns=1.25 * along + labels / 2)
    X += np.random.default_rng(seed).uniform(-0.04, 0.04, (n, 2))
    return _nudged(X, noise, seed), labels


def _nudged(X: np.ndarray, noise: float, seed: int) -> np.ndarray:
    as_size(noise, "noise")
    X = X + np.random.default_rng([seed, 1]).normal(0, noise, X.shape)
    bounced: np.ndarray = abs((X - 1) % 4 - 2) - 1  # off the sides of the square
    return np.where(abs(X) <= 1, X, bounced)


def _take_turns(n: int) -> np.ndarray:
    return np.arange(as_count(n, "n", least=1)) % 2


def _from_polar(radius: np.ndarray, turns: np.ndarray) -> np.ndarray:
    angle = 2 * np.pi * turns
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
