"""Refuse shapes that don't fit, even where NumPy would stretch one to match the other."""

import numpy as np

TRANSPOSED = ". W is probably transposed: it needs one row for each neuron, so try W.T"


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
    raise ValueError(problem + (TRANSPOSED if len(b) == W.shape[1] else ": one bias for each row"))


def check_input(W: np.ndarray, shape: tuple[int, ...], name: str) -> None:
    n_out, n_in = W.shape
    if shape[-1:] == (n_in,):
        return
    problem = (
        f"W has shape {W.shape}, so it takes {n_in} number{'s' * (n_in != 1)} at a time, "
        f"but {name} has shape {shape}"
    )
    if n_in == 1 and len(shape) < 2:
        problem += ". Give each example its own row: try np.reshape(x, (-1, 1))"
    elif len(shape) == 2 and shape[0] == n_in:
        problem += ". A batch needs one row for each example, so try x.T"
    if shape[-1:] == (n_out,):
        problem += TRANSPOSED
    raise ValueError(problem)
