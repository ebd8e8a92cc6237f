import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

import lesson_code as lc

X, LABELS = lc.xor_points(100)
pytestmark = pytest.mark.filterwarnings("error")


def mean_loss(network, rows=X, labels=LABELS):
    return lc.cross_entropy(network(rows), labels).mean()


@pytest.mark.parametrize(
    "f", [*(f for f in vars(lc).values() if isinstance(f, lc.Activation)), np.sin], ids=str
)
def test_gradients_match_finite_differences(f):
    network = lc.random_network([2, 4, 3, 3], f)
    network.layers[-1].activation = f
    for layer in network.layers:
        layer.b += 0.1  # keeps every z off ReLU's corner, where the slope is a convention
    for layer, gradient in zip(network.layers, lc.gradients(network, X, LABELS), strict=True):
        for part, slopes in zip((layer.W, layer.b), gradient, strict=True):
            for index in np.ndindex(part.shape):
                losses = []
                for nudge in (1e-6, -2e-6, 1e-6):
                    part[index] += nudge
                    losses.append(mean_loss(network))
                assert slopes[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("momentum", [0.0, 0.9])
def test_training_matches_scikit_learn_step_for_step(momentum):
    labels = np.arange(len(X)) % 3
    model = MLPClassifier(
        (5,), solver="sgd", alpha=0, learning_rate_init=0.3, momentum=momentum, random_state=0
    )
    model.set_params(nesterovs_momentum=False).partial_fit(X, labels, classes=[0, 1, 2])
    network = lc.random_network([2, 5, 3])
    for layer, W, b in zip(network.layers, model.coefs_, model.intercepts_, strict=True):
        W[:], b[:] = layer.W.T, layer.b
    del model._optimizer  # forget the step that set the model up
    for _ in range(10):
        model.partial_fit(X, labels)
    trained, losses = lc.train(network, X, labels, learning_rate=0.3, steps=10, momentum=momentum)
    np.testing.assert_allclose(losses[:-1], model.loss_curve_[1:])
    np.testing.assert_allclose(lc.softmax(trained(X)), model.predict_proba(X))


@pytest.mark.parametrize("steps", [0, 5])
def test_training_gives_a_new_network_and_the_losses_from_start_to_end(steps):
    network, fruits, labels = lc.fruit_net(), list(lc.FRUITS.values()), [0, 1, 2, 1]
    trained, losses = lc.train(network, fruits, labels, learning_rate=0.1, steps=steps)
    assert len(losses) == steps + 1
    assert losses[0] == pytest.approx(mean_loss(network, fruits, labels))
    assert losses[-1] == pytest.approx(mean_loss(trained, fruits, labels))
    assert trained.outputs == ("banana", "apple", "orange")
    trained.layers[0].W[:] = 0
    np.testing.assert_array_equal(network.layers[0].W, lc.fruit_net().layers[0].W)


@pytest.mark.parametrize("rate", [50, 1e300])
def test_runaway_training_gives_the_last_network_that_worked(rate):
    network = lc.random_network([2, 8, 8, 2], lc.leaky_relu)
    trained, losses = lc.train(network, X, LABELS, learning_rate=rate, steps=50)
    assert losses[-1] == np.inf
    assert mean_loss(trained) == pytest.approx(losses[np.isfinite(losses)][-1])


def test_a_large_learning_rate_kills_relu_units_for_good_but_not_leaky_ones():
    def after_a_jolt(f):
        network = lc.random_network([2, 16, 2], f)
        network, _ = lc.train(network, X, LABELS, learning_rate=10, steps=10)
        return lc.train(network, X, LABELS, learning_rate=0.5, steps=200)[0]

    plain, leaky = after_a_jolt(lc.relu), after_a_jolt(lc.leaky_relu_with(0.1))
    assert (len(lc.dead_units(plain, X)[0]), lc.dead_units(leaky, X)) == (16, [[]])
    assert lc.accuracy(plain, X, LABELS) == 0.5
    assert lc.accuracy(leaky, X, LABELS) > 0.9


@pytest.mark.parametrize("make", [lc.xor_points, lc.circles, lc.spirals])
def test_toy_data_defeats_a_line_but_not_a_network(make):
    points, labels = make(100, seed=0)
    assert abs(points).max() <= 1
    assert LogisticRegression().fit(points, labels).score(points, labels) < 0.76
    network = lc.random_network([2, 12, 12, 2])
    network, _ = lc.train(network, points, labels, learning_rate=0.3, steps=150, momentum=0.9)
    assert lc.accuracy(network, *make(500, seed=1)) > 0.95
    np.testing.assert_array_equal(points, make(100, seed=0)[0])


def test_random_weights_are_seeded_and_have_the_spread_asked_for():
    def weights(**options):
        return lc.random_network([200, 100], **options).layers[0].W

    assert weights().std() == pytest.approx(0.1, rel=0.03)
    assert weights(scale=3).std() == pytest.approx(3, rel=0.03)
    assert (weights() == weights()).all()
    assert (weights() != weights(seed=1)).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"learning_rate": -1}, "learning_rate"),
        ({"steps": 2.5}, "steps must be a whole number"),
        ({"momentum": 1}, "momentum"),
        ({"labels": LABELS[:-1]}, r"\(100,\), not \(99,\)"),
        ({"labels": LABELS + 1}, "label 2 is not a class"),
        ({"X": X[:0], "labels": []}, "no rows"),
        ({"network": lc.tiny_mlp()}, "one output for each class"),
    ],
)
def test_bad_training_settings_are_explained(change, message):
    settings = {"network": lc.random_network([2, 2]), "X": X, "labels": LABELS}
    with pytest.raises(ValueError, match=message):
        lc.train(**{**settings, "learning_rate": 1, "steps": 1, **change})


@pytest.mark.parametrize("sizes", [3, [3], [2, 0, 2], [2, 1.5]])
def test_bad_sizes_are_explained(sizes):
    with pytest.raises(ValueError, match="size"):
        lc.random_network(sizes)


def test_an_unknown_activation_is_not_exported_wrongly():
    with pytest.raises(ValueError, match="can't write out sin"):
        lc.to_numpy_code(lc.tiny_mlp(np.sin))


def test_exported_weights_can_be_rounded():
    network = lc.Network([lc.Layer([[1 / 3]], [2 / 3])])
    assert "[0.33],\n])\nb1 = np.array([0.67])" in lc.to_numpy_code(network, decimals=2)
