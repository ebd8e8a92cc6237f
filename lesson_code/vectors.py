"""Functions that work across a whole vector, where an activation takes each number alone."""

import numpy as np

from lesson_code.checks.edge import checked
from lesson_code.checks.fit import a_label_a_row, a_target_an_output
from lesson_code.checks.numbers import (
    Numbers,
    as_finite,
    as_logits,
    as_positive,
    as_rows,
    as_squarable_rows,
)


@checked(z=as_logits, temperature=as_positive)
def softmax(z: Numbers, temperature: float = 1.0) -> Numbers:
    """Turn each row of logits into probabilities. A high `temperature` evens them out.

    >>> from lesson_code import softmax
    >>> softmax([1000, 1001, 1002]).round(5)
    array([0.09003, 0.24473, 0.66524])
    """
    z = z - z.max(axis=-1, keepdims=True)  # the same result, but exp can't overflow
    powers = np.exp(z / temperature)
    return powers / powers.sum(axis=-1, keepdims=True)


@checked(a_label_a_row, logits=as_logits)
def cross_entropy(logits: Numbers, label: Numbers) -> Numbers:
    """The loss −log p, where p is the probability that softmax gives the true class.

    Classes are numbered from 0. A batch takes one label, and gives one loss, for each row.

    >>> from lesson_code import cross_entropy
    >>> round(cross_entropy([3.3, -1.4, -1.4], label=0), 3)
    0.018
    """
    z = logits - logits.max(axis=-1, keepdims=True)
    z_true = np.take_along_axis(z, label[..., None], axis=-1)[..., 0]
    return np.log(np.exp(z).sum(axis=-1)) - z_true  # −log p, even where p would round to 0


@checked(x=as_squarable_rows, epsilon=as_positive)
def layer_norm(x: Numbers, epsilon: float = 1e-5) -> Numbers:
    """Give each row mean 0 and spread 1. Real models then apply a learned gain and bias.

    >>> from lesson_code import layer_norm
    >>> layer_norm([10, 20, 30]).round(2)
    array([-1.22,  0.  ,  1.22])
    """
    mean, variance = x.mean(axis=-1, keepdims=True), x.var(axis=-1, keepdims=True)
    return (x - mean) / np.sqrt(variance + epsilon)


@checked(a_target_an_output, output=as_rows, target=as_finite)
def squared_error(output: Numbers, target: Numbers) -> Numbers:
    """The loss for predicting a number. A batch gives one loss for each row.

    >>> from lesson_code import squared_error
    >>> squared_error([[1], [5]], target=[1, 2])
    array([0., 9.])
    """
    return ((output - target) ** 2).sum(axis=-1)
