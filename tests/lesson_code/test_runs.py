import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

import lesson_code as lc
from lesson_code import runs, training

X, LABELS, *TEST = lc.hold_out(*lc.circles(80))
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def taken(monkeypatch):
    """An entry for each step's worth of gradients that has been worked out."""
    calls, real = [], training.backpropagate
    monkeypatch.setattr(training, "backpropagate", lambda *a: calls.append(1) or real(*a))
    monkeypatch.setattr(runs, "_histories", {})
    return calls


def run(steps, f=lc.relu, points=X, **changes):
    settings = {"learning_rate": 0.2, "momentum": 0.9, "held_out": TEST} | changes
    start = lc.random_network([2, 6, 2], f)
    return lc.training_run(start, points, LABELS, steps=steps, **settings)


@pytest.mark.parametrize("kept", [1000, 1_000_000])
@pytest.mark.parametrize("rate", [0.2, 1e4])
def test_a_run_equals_train_at_any_step_in_any_order(monkeypatch, taken, rate, kept):
    monkeypatch.setattr(runs, "_NUMBERS_KEPT", kept)
    start = lc.random_network([2, 6, 2], lc.leaky_relu)
    for steps in (0, 7, 30, 29, 26, 25, 3, 0, 31):
        found = run(steps, lc.leaky_relu, learning_rate=rate)
        wanted, losses = lc.train(start, X, LABELS, learning_rate=rate, momentum=0.9, steps=steps)
        np.testing.assert_array_equal(found.losses, losses)
        np.testing.assert_array_equal(found.network(X), wanted(X))
        last = found.held_out_losses[np.isfinite(losses)][-1]
        assert last == pytest.approx(lc.cross_entropy(wanted(TEST[0]), TEST[1]).mean())
        found.network.layers[0].W[:] = found.losses[:] = 0  # a later cell may do this
    assert np.isinf(losses[-1]) == (rate > 1)


@pytest.mark.parametrize(
    "make", [lambda: lc.relu, lambda: lc.leaky_relu_with(0.1), lambda: lambda z: np.sin(z)]
)
def test_only_new_steps_are_paid_for(taken, make):
    for steps in (*range(20), 5, 19):
        run(steps, make())
    assert len(taken) == 20


def test_any_other_change_starts_another_run(taken):
    changes = [{}, {"f": lambda z: z**2}, {"f": lambda z: abs(z)}, {"points": X / 2}]
    changes += [{"momentum": 0.5}, {"learning_rate": 0.1}]
    assert len({run(3, **change).losses[-1] for change in changes}) == len(changes)
    assert run(3, held_out=None).held_out_losses is None
    assert len(runs._histories) == runs._RUNS_KEPT


def test_an_interrupted_run_is_not_taken_for_a_runaway(monkeypatch, taken):
    run(2)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(training, "backpropagate", lambda *_: 1 / 0)
        run(5)
    assert np.isfinite(run(5).losses).all()


@pytest.mark.parametrize("make", [lc.xor_points, lc.circles, lc.spirals])
def test_noise_nudges_points_and_keeps_them_in_the_square(make):
    (clean, labels), (noisy, same) = make(2000), make(2000, noise=0.02)
    assert (noisy - clean).std() == pytest.approx(0.02, rel=0.1)
    assert (labels == same).all()
    assert abs(make(2000, noise=3)[0]).max() < 1


def test_held_out_rows_are_a_fair_share_of_each_class_and_are_not_trained_on():
    labels = np.repeat([0, 1, 2], [80, 12, 8])
    kept, _, held, held_labels = lc.hold_out(np.arange(100), labels)
    assert sorted([*kept, *held]) == list(range(100))
    assert np.bincount(held_labels).tolist() == [20, 3, 2]
    assert (labels[held] == held_labels).all()
    assert set(held) != set(lc.hold_out(np.arange(100), labels, seed=1)[2])


def test_folded_scaling_matches_scikit_learns_scaler():
    raw = np.random.default_rng(0).normal([5, 4000, 0.1], [2, 800, 0], (30, 3))
    network = lc.fruit_net()
    folded = lc.fold_scaling(network, *lc.mean_and_spread(raw))
    np.testing.assert_allclose(folded(raw), network(StandardScaler().fit_transform(raw)))
