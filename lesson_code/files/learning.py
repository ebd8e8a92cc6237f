"""Trains a network on a table: hold rows out, scale, descend, and fold the scaling in."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from lesson_code.activations import Formula, as_activation, relu
from lesson_code.checks.edge import checked
from lesson_code.checks.numbers import as_count, as_size
from lesson_code.files import limits
from lesson_code.files.table import Table
from lesson_code.network import Layer, Network
from lesson_code.preparing import fold_scaling, hold_out, mean_and_spread
from lesson_code.runs import identity_of
from lesson_code.training import descend, random_network
from lesson_code.vectors import cross_entropy, squared_error

_BATCH, _MOMENTUM = 128, 0.9


class Learnt(NamedTuple):
    """A network for the table's own numbers, each step's loss, and the rows that it never saw."""

    network: Network
    losses: np.ndarray
    held_out: np.ndarray


_last: dict[Any, Learnt] = {}  # a demo that continues this one runs it again for every press


@checked(steps=as_count, learning_rate=as_size)
def learn(
    table: Table,
    hidden: Sequence[int] = (8,),
    activation: Formula = relu,
    *,
    scale: bool = True,
    steps: int = 300,
    learning_rate: float = 0.01,
    seed: int = 0,
) -> Learnt:
    """Train a network with these `hidden` widths on three quarters of a table's rows.

    Each step is gradient descent, with momentum, on 128 of them. Gives the `network`, which takes
    rows as they are in `table.X`, the `losses`, and the places of the `held_out` rows.

    >>> from lesson_code import accuracy, learn, load_table, penguins_file
    >>> table = load_table(penguins_file(), gaps="fill")
    >>> network, losses, held_out = learn(table)
    Trained for 300 steps on 258 rows.
    >>> accuracy(network, table.X[held_out], table.labels[held_out]) > 0.95
    True
    """
    sizes = [table.X.shape[1], *np.ravel(hidden).tolist(), len(table.classes or "1")]
    names = (*table.columns, "→", *(table.classes or [table.target]))
    settings = (*sizes, identity_of(as_activation(activation)), scale, steps, learning_rate, seed)
    key = (table.X.tobytes(), table.labels.tobytes(), names, settings)
    if key not in _last:
        if np.dot(sizes[1:], sizes[:-1]) > limits.WEIGHTS:
            raise ValueError(f"that network would have over {limits.WEIGHTS:,} weights")
        start = random_network(sizes, activation, seed)
        _last.clear()
        _last[key] = _learn(table, start, scale, steps, learning_rate, seed)
    learnt = _last[key]
    if (taken := np.isfinite(learnt.losses).sum() - 1) < steps:
        print(f"The weights ran away after {max(taken, 0):,} steps. Try a lower learning rate.")
    else:
        print(f"Trained for {steps:,} steps on {len(table.X) - len(learnt.held_out):,} rows.")
    return deepcopy(learnt)


def _learn(
    table: Table, network: Network, scale: bool, steps: int, rate: float, seed: int
) -> Learnt:
    rows, labels, held_out, _ = hold_out(np.arange(len(table.X)), table.labels, seed=seed)
    X = table.X[rows]
    mean, spread = mean_and_spread(X) if scale else (np.zeros(X.shape[1]), np.ones(X.shape[1]))
    X = (X - mean) / spread
    if not table.classes:  # a number is learnt on the same scale as the inputs
        centre, size = mean_and_spread(labels[:, None])
        labels = (labels[:, None] - centre) / size

    random, losses = np.random.default_rng(seed), np.full(steps + 1, np.inf)
    picks = (random.choice(len(X), min(_BATCH, len(X)), replace=False) for _ in losses)
    batches = ((X[pick], labels[pick]) for pick in picks)
    every = 1 + 150_000 // (network.n_parameters + 3000)  # the steps between reports
    loss = cross_entropy if table.classes else squared_error
    for step, reached in enumerate(descend(network, batches, rate, _MOMENTUM, loss)):
        network, losses[step] = reached
        if step % every == 0 and steps > 20 * every:
            print(f"Training: {step / max(steps, 1):.0%}", end="\r", flush=True)

    *layers, last = fold_scaling(network, mean, spread).layers
    last = last if table.classes else Layer(size * last.W, size * last.b + centre)
    network = Network([*layers, last], table.columns, table.classes or [table.target])
    return Learnt(network, losses, held_out)
