"""Training that is remembered, for a demo that runs again with a different number of steps."""

from collections import deque
from collections.abc import Iterator
from itertools import islice, repeat
from typing import Any, NamedTuple

import numpy as np

from lesson_code.checks.edge import checked, unchecked
from lesson_code.checks.fit import labelled_examples
from lesson_code.checks.numbers import Numbers, as_count, as_share, as_size
from lesson_code.network import Network
from lesson_code.training import copy_of, descend
from lesson_code.vectors import cross_entropy

_RUNS_KEPT = 4
_NUMBERS_KEPT = 1_000_000  # by each run. Going back further than these reach starts it again


class Run(NamedTuple):
    """A network after some steps, and its loss before the first step and after each."""

    network: Network
    losses: np.ndarray
    held_out_losses: np.ndarray | None


class _History:
    def __init__(self, start: Network, descent: Iterator[tuple[Network, float]]) -> None:
        self.descent = descent
        self.networks = deque([start], maxlen=1 + _NUMBERS_KEPT // (start.n_parameters + 200))
        self.losses: list[float] = []
        self.held_out_losses: list[float] = []

    def reaches_back_to(self, step: int) -> bool:
        return step >= len(self.losses) - len(self.networks)

    def after(self, steps: int, held_out: Any) -> Run:
        for network, loss in islice(self.descent, max(0, steps + 1 - len(self.losses))):
            self.networks.append(network)
            self.losses.append(loss)
            if held_out:
                X, labels = held_out
                self.held_out_losses.append(unchecked(cross_entropy)(network(X), labels).mean())
        curves = np.full((2, steps + 1), np.inf)
        for curve, known in zip(curves, (self.losses, self.held_out_losses), strict=True):
            curve[: len(known)] = known[: steps + 1]
        network = self.networks[min(-1, steps - len(self.losses))]
        return Run(copy_of(network), curves[0], curves[1] if held_out else None)


_histories: dict[Any, _History] = {}


def _held_out_examples(network: Network, held_out: Any = None, **_: object) -> dict[str, Any]:
    if held_out is None:
        return {}
    if not isinstance(held_out, tuple | list) or len(held_out) != 2:
        raise ValueError("held_out must be a pair: (X_test, labels_test)")
    return {"held_out": tuple(labelled_examples(network, *held_out).values())}


@checked(
    labelled_examples, _held_out_examples, learning_rate=as_size, steps=as_count, momentum=as_share
)
def training_run(
    network: Network,
    X: Numbers,
    labels: Numbers,
    *,
    learning_rate: float,
    steps: int,
    momentum: float = 0.0,
    held_out: Any = None,
) -> Run:
    """`train` with a memory: called again with only `steps` changed, it takes just the new ones.

    Gives the `network`, its `losses`, and its `held_out_losses` on the pair `held_out`.

    >>> from lesson_code import circles, hold_out, random_network, training_run
    >>> X, labels, *test = hold_out(*circles(100))
    >>> start = random_network([2, 6, 2])
    >>> run = training_run(start, X, labels, learning_rate=1, steps=50, held_out=test)
    >>> len(run.losses), bool(run.held_out_losses[-1] < run.held_out_losses[0])
    (51, True)
    """
    arrays = [X, labels, *(held_out or ()), *(a for f in network.layers for a in (f.W, f.b))]
    key = (
        *((array.shape, array.tobytes()) for array in arrays),
        *(identity_of(layer.activation) for layer in network.layers),
        *(network.inputs, network.outputs, learning_rate, momentum),
    )
    history = _histories.pop(key, None)  # and put back after, so an interrupted run is forgotten
    if not (history and history.reaches_back_to(steps)):
        start, batches = copy_of(network), repeat((X.copy(), labels))
        history = _History(start, descend(start, batches, learning_rate, momentum))
    run = history.after(steps, held_out)
    _histories[key] = history
    if len(_histories) > _RUNS_KEPT:
        del _histories[next(iter(_histories))]
    return run


def identity_of(f: Any) -> Any:
    """A reader's function is made anew on each run of its cell, so it is known by its values."""
    if f.is_built_in:
        return f
    sample = np.sinh(np.linspace(-8, 8, 1025))
    return f.name, f(sample).tobytes(), f.slope(sample).tobytes()
