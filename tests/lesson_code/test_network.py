import itertools
from fractions import Fraction

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

import lesson_code as lc

W, B = np.ones((4, 3)), np.zeros(4)
LAYER = lc.Layer(W, B)


@pytest.mark.parametrize(
    ("name", "f"),
    [("relu", lc.relu), ("tanh", lc.tanh), ("logistic", lc.sigmoid), ("identity", lc.identity)],
)
def test_the_forward_pass_matches_scikit_learn(name, f):
    X = np.random.default_rng(0).normal(size=(30, 5))
    model = MLPClassifier((7, 4), name, random_state=0).partial_fit(
        X, np.arange(30) % 3, classes=[0, 1, 2]
    )
    parts = zip(model.coefs_, model.intercepts_, [f, f, lc.identity], strict=True)
    network = lc.Network(lc.Layer(weights.T, b, g) for weights, b, g in parts)
    np.testing.assert_allclose(lc.softmax(network(X)), model.predict_proba(X))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lc.Layer(W, B[:, None]), r"\(4, 3\).*\(4, 1\).*flat"),
        (lambda: lc.Layer(W, 0), r"\(4, 3\).*\(1,\): one bias for each row"),
        (lambda: lc.Layer(np.ones((3, 2)), [0, 0]), r"Add 1 more to b, unless W is transposed$"),
        (lambda: lc.Layer(W.T, B), r"\(3, 4\).*\(4,\).*transposed"),
        (lambda: lc.Layer(W.T, B[:3])([1, 2, 3]), r"\(3, 4\).*\(3,\).*transposed"),
        (lambda: lc.Layer([1, 2], 0), "one row of weights for each neuron"),
        (lambda: lc.Layer([[1, 2], [3]], [0, 0]), "rows of W must all be the same length"),
        (lambda: lc.Layer([[np.inf]], [0]), "W holds infinity"),
        (lambda: lc.Layer([[1], [2]], [0, 0])([1, 2, 3]), "its own row"),
        (lambda: LAYER([1, 2]), r"\(4, 3\).*x has shape \(2,\)$"),
        (lambda: LAYER(1), r"x has shape \(\)$"),
        (lambda: LAYER([[1], [2], [3]]), r"try x\.T"),
        (lambda: LAYER([1, np.nan, 3]), "x holds NaN"),
        (lambda: lc.fruit_net()([[1, 2, 3], [1, 2]]), "same length"),
        (lambda: lc.Network([LAYER, lc.Layer([[1, 1]], 0)]), r"\(1, 2\).*layer 1.*\(4, 3\)"),
        (lambda: lc.Network([LAYER], inputs="abc"), "one name for each"),
        (lambda: lc.neuron([1, 2], [1], 0), r"\(2,\).*\(1,\)"),
        (lambda: lc.neuron([1, 2], [1, 2], [0, 0]), "one bias"),
        (lambda: lc.dead_units(lc.fruit_net(), np.ones((0, 3))), "no rows"),
        (lambda: lc.collapse(lc.fruit_net(lc.tanh)), "tanh stands between layers 1 and 2"),
    ],
)
def test_what_does_not_fit_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("layers", [[], LAYER, [(W, B)], [LAYER, lc.relu]])
def test_a_network_needs_layers(layers):
    with pytest.raises(TypeError, match="list of layers"):
        lc.Network(layers)


def test_parts_swapped_in_later_are_checked_too():
    network = lc.tiny_mlp()
    network.layers[0].b = [[0], [0]]
    with pytest.raises(ValueError, match="flat"):
        network([[1, 2], [3, 4]])
    network.layers[0].b, network.layers[0].activation = [0, 0], abs
    assert network([0, 1]) == pytest.approx([0.4 * 0.5 + 0.9 * 0.6])


def test_a_layer_owns_its_weights_as_floats():
    weights = np.array([[1, 2]])
    layer = lc.Layer(weights, 0)
    layer.W[0, 0] = 0.5
    assert (layer.W.tolist(), weights.tolist()) == ([[0.5, 2]], [[1, 2]])


def test_a_neuron_takes_a_batch_or_a_lone_input():
    assert lc.neuron([[1, 2], [3, -4]], [1, 1], 0, lc.relu).tolist() == [3, 0]
    assert repr(lc.neuron(2, 3, 1)) == "7.0"


def test_the_worked_examples_cannot_be_spoilt():
    lc.fruit_net().layers[0].W[:] = 0
    assert lc.fruit_net().layers[0].W.any()
    with pytest.raises(TypeError):
        lc.FRUITS["banana"] = (0, 0, 0)
    with pytest.raises(TypeError):
        lc.FRUITS["banana"][0] = 0


@pytest.mark.parametrize(
    ("f", "dead"), [(lc.relu, [0, 1]), (lc.leaky_relu, []), (lc.tanh, []), (lc.identity, [])]
)
def test_a_dead_unit_has_no_output_and_no_slope(f, dead):
    hidden = lc.Layer([[-1], [0], [1]], [0, 0, -1.5], f)
    network = lc.Network([hidden, lc.Layer(np.ones((1, 3)), 1, f), lc.Layer([[0]], 0, lc.relu)])
    assert lc.dead_units(network, [[1], [2]]) == [dead, []]


def test_collapse_keeps_the_last_activation():
    network = lc.tiny_mlp(lc.identity)
    network.layers[-1].activation = lc.sigmoid
    assert lc.collapse(network)([3, 1]) == pytest.approx(network([3, 1]))


def test_a_misspelt_part_is_refused():
    network = lc.tiny_mlp()
    for thing, name in [(network.layers[0], "w"), (network.layers[0], "bias"), (network, "layer")]:
        with pytest.raises(AttributeError, match=f"no '{name}' to set"):
            setattr(thing, name, 0)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize(("layer", "part"), [(0, "W"), (0, "b"), (1, "W"), (1, "b")])
@pytest.mark.filterwarnings("ignore:invalid value")
def test_nothing_answers_for_a_weight_that_was_spoilt_in_place(bad, layer, part):
    network, X = lc.fruit_net(lc.identity), [[0, 0, 0]]
    getattr(network.layers[layer], part).flat[0] = bad
    for call in (
        lambda: network(X),
        lambda: lc.accuracy(network, X, [0]),
        lambda: lc.gradients(network, X, [0]),
        lambda: lc.train(network, X, [0], learning_rate=1, steps=1),
        lambda: lc.dead_units(network, X),
        lambda: lc.collapse(network),
        lambda: lc.to_numpy_code(network),
    ):
        with pytest.raises(ValueError, match="must be finite"):
            call()


def test_a_clean_trace_is_the_sum_on_paper_at_every_position_of_the_sliders():
    exact = np.vectorize(lambda value: Fraction(str(value)), otypes=[object])
    X = np.array(list(itertools.product(np.arange(11) / 10, repeat=3)))
    network, h = lc.fruit_net(), exact(X)
    for layer, step in zip(network.layers, lc.clean_trace(network, X), strict=True):
        z = h @ exact(layer.W).T + exact(layer.b)
        np.testing.assert_array_equal(step.z, z.astype(float))
        h = np.maximum(z, 0)


def test_rounding_noise_does_not_wake_a_unit_but_a_tiny_input_does():
    network = lc.Network([lc.Layer([[0.1, 0.2]], -0.3, lc.relu), lc.Layer([[1]], 0)])
    assert lc.dead_units(network, [[1, 1]]) == [[0]]
    network.layers[0].b = [0]
    assert lc.dead_units(network, [[1e-30, 0]]) == [[]]
