"""Checks that values fit together, even where NumPy would stretch one to match the other."""

from functools import wraps
from itertools import pairwise
from typing import Any, cast

import numpy as np

from lesson_code.checks.edge import Function
from lesson_code.checks.numbers import Numbers, as_finite, as_floats, is_tame

_TRANSPOSED = ". If W has a column for each neuron, it is transposed: try W.T"


def one_neuron(x: np.ndarray, w: np.ndarray, b: np.ndarray, **_: object) -> dict[str, Any]:
    x, w = np.atleast_1d(x, w)
    if w.ndim != 1 or x.shape[-1] != len(w) or not w.size:
        raise ValueError(
            f"x has shape {x.shape} and w has shape {w.shape}, "
            "but a neuron needs a flat list with one weight for each input"
        )
    if b.shape not in [(), (1,)]:
        raise ValueError(f"a neuron has one bias, but b has shape {b.shape}")
    return {"x": x, "w": w.astype(x.dtype), "b": b.item()}


def check_bias(W: np.ndarray, b: np.ndarray) -> None:
    if W.ndim != 2 or W.size == 0:
        raise ValueError(
            f"W has shape {W.shape}, but must be a table with one row of weights for each "
            "neuron. For one neuron, write [[0.5, -0.3]]"
        )
    if b.shape == W.shape[:1]:
        return
    problem = f"W has shape {W.shape}, so b needs shape {W.shape[:1]}, not {b.shape}"
    if b.ndim > 1:
        raise ValueError(f"{problem}. Make b a flat list: try b.ravel()")
    problem, could_turn = f"{problem}: one bias for each row", len(b) == W.shape[1]
    if len(b) < len(W):
        problem += f". Add {len(W) - len(b)} more to b" + ", unless W is transposed" * could_turn
    raise ValueError(problem + _TRANSPOSED * (could_turn and len(b) > len(W)))


def check_input(W: np.ndarray, shape: tuple[int, ...], name: str) -> None:
    n_out, n_in = W.shape
    if shape[-1:] == (n_in,):
        return
    problem = (
        f"W has shape {W.shape}, so it takes {n_in} number{'s' * (n_in != 1)} at a time, "
        f"but {name} has shape {shape}"
    )
    if n_in == 1 and len(shape) < 2 and name == "x":
        problem += ". Give each example its own row: try np.reshape(x, (-1, 1))"
    elif len(shape) == 2 and shape[0] == n_in:
        problem += ". A batch needs one row for each example, so try x.T"
    raise ValueError(problem + _TRANSPOSED * (shape[-1:] == (n_out,)))


def layers_in_a_row(self: Any, **_: object) -> None:
    for layer in self.layers:
        check_bias(layer.W, layer.b)
    for number, (before, layer) in enumerate(pairwise(self.layers), start=1):
        if layer.W.shape[1] != len(before.b):
            source = f"the output of layer {number}, whose W is {before.W.shape},"
            check_input(layer.W, before.b.shape, source)


def check_network(network: Any) -> None:
    layers_in_a_row(network)
    sizes = {"inputs": network.layers[0].W.shape[1], "outputs": len(network.layers[-1].W)}
    for what, size in sizes.items():
        if (names := getattr(network, what)) is not None and len(names) != size:
            raise ValueError(f"{what} needs one name for each of the network's {size}, not {names}")


def checked_step(formula: Function) -> Function:
    """A layer's parts may have been edited in place, so every step looks at them again."""

    @wraps(formula)
    def at_the_edge(self: Any, x: Numbers, name: str = "x") -> Any:
        x = as_floats(x, name) if isinstance(x, np.ndarray) else as_finite(x, name)
        check_bias(self.W, self.b)
        check_input(self.W, x.shape, name)
        step = formula(self, x)
        if not is_tame(step.z):  # quicker than reading all of W, and a bad weight always shows here
            as_finite(self.W, "W"), as_finite(self.b, "b")
        return step if step.z.dtype == x.dtype else step._make(a.astype(x.dtype) for a in step)

    return cast(Function, at_the_edge)


def a_label_a_row(logits: np.ndarray, label: Numbers) -> dict[str, Any]:
    label, n_classes = as_floats(label, "label"), logits.shape[-1]
    if label.shape != logits.shape[:-1]:
        raise ValueError(
            f"logits of shape {logits.shape} need labels of shape {logits.shape[:-1]}, "
            f"not {label.shape}: give one class number for each example"
        )
    if n_classes == 1 and label.any():
        raise ValueError("there is only one logit, so only class 0: use one output for each class")
    if (unknown := (label < 0) | (label >= n_classes) | (label != np.floor(label))).any():
        raise ValueError(
            f"label {label[unknown][0]:g} is not a class: "
            f"with {n_classes} logits, labels are whole numbers from 0 to {n_classes - 1}"
        )
    return {"label": label.astype(np.intp)}


def a_target_an_output(output: np.ndarray, target: Numbers) -> dict[str, Any]:
    target = as_finite(target, "target")
    if output.shape not in (target.shape, (*target.shape, 1)):
        raise ValueError(
            f"outputs of shape {output.shape} need one target each, not shape {target.shape}"
        )
    return {"target": target.reshape(output.shape)}


def examples(network: Any, X: Numbers, **_: object) -> dict[str, Any]:
    X = as_finite(X, "X")
    check_input(network.layers[0].W, X.shape, "x")
    if X.size == 0:
        raise ValueError("X has no rows, but at least one example is needed")
    return {"X": X.reshape(-1, X.shape[-1])}


def labelled_examples(network: Any, X: Numbers, labels: Numbers, **_: object) -> dict[str, Any]:
    rows, outputs = examples(network, X), as_finite(network(X), "the network's output")
    return rows | {"labels": a_label_a_row(outputs, labels)["label"].ravel()}


def rows_to_share(X: Numbers, labels: Numbers, share: float = 1, **_: object) -> dict[str, Any]:
    X, labels = np.asarray(X), np.asarray(labels)
    if labels.shape != X.shape[:1] or labels.size < 2 or not share:
        raise ValueError(
            "holding out needs a share above 0, at least 2 rows, and one label for each: "
            f"X has shape {X.shape}, and the labels {labels.shape}"
        )
    return {"X": X, "labels": labels}


def a_number_an_input(network: Any, mean: np.ndarray, spread: np.ndarray) -> None:
    if not mean.shape == spread.shape == (wanted := network.layers[0].W.shape[1:]):
        raise ValueError(f"mean and spread need shape {wanted}, not {mean.shape}, {spread.shape}")
    if not spread.all():
        raise ValueError("a spread is 0, and nothing can be divided by that")
