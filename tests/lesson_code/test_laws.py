import math
import operator

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import lesson_code as lc

law = settings(derandomize=True, deadline=None, max_examples=50)
numbers = st.floats(-10, 10)
logits = arrays(float, st.integers(1, 20), elements=st.floats(-1000, 1000))
ACTIVATIONS = [f for f in vars(lc).values() if isinstance(f, lc.Activation)]


@st.composite
def networks_and_batches(draw, activations=(*ACTIVATIONS,)):
    def table(*shape):
        return draw(arrays(float, shape, elements=numbers))

    n_rows, n_in, *widths = draw(st.lists(st.integers(1, 4), min_size=3, max_size=6))
    layers = [
        lc.Layer(table(width, before), table(width), draw(st.sampled_from(activations)))
        for before, width in zip([n_in, *widths], widths, strict=False)
    ]
    return lc.Network(layers), table(n_rows, n_in)


def assert_close(found, wanted):
    np.testing.assert_allclose(found, wanted, atol=1e-7, strict=True)


@law
@given(logits, st.floats(-1e5, 1e5))
def test_softmax_ignores_a_shift(z, shift):
    assert_close(lc.softmax(z + shift), lc.softmax(z))


@law
@given(logits)
def test_softmax_sums_to_one_and_keeps_the_order(z):
    p = lc.softmax(z)
    assert_close(p.sum(), 1.0)
    assert (np.diff(p[z.argsort()], prepend=0) >= 0).all()


@law
@given(networks_and_batches())
def test_a_batch_equals_its_rows(case):
    network, X = case
    assert_close(network(X), [network(x) for x in X])
    assert_close(lc.softmax(X), [lc.softmax(x) for x in X])


@law
@given(networks_and_batches())
def test_a_layer_is_its_neurons(case):
    network, (x, *_) = case
    layer = network.layers[0]
    rows = list(zip(layer.W, layer.b, strict=True))
    by_hand = [layer.activation(math.fsum([*map(operator.mul, w, x), b])) for w, b in rows]
    assert_close(layer(x), by_hand)
    assert_close([lc.neuron(x, w, b, layer.activation) for w, b in rows], by_hand)


@law
@given(networks_and_batches([lc.identity]))
def test_a_collapsed_network_equals_the_original(case):
    network, X = case
    assert_close(lc.collapse(network)(X), network(X))


@law
@given(networks_and_batches([*ACTIVATIONS, lc.leaky_relu_with(0.2), lc.leaky_relu_with(2)]))
def test_exported_code_gives_the_same_outputs(case):
    network, X = case
    source, program = lc.to_numpy_code(network), {}
    exec(source, program)
    assert_close(program["forward"](X), network(X))
    assert "lesson_code" not in source
