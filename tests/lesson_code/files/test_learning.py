import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression

import lesson_code as lc
from lesson_code.pictures import draw_scores

pytestmark = pytest.mark.filterwarnings("error")


def penguins(target=None):
    return lc.load_table(lc.penguins_file(), target, gaps="fill")


def test_held_out_rows_play_no_part_in_scaling_or_training():
    table = penguins()
    first = lc.learn(table, steps=20)
    table.X[first.held_out] *= 100
    np.testing.assert_array_equal(
        lc.learn(table, steps=20).network(table.X), first.network(table.X)
    )


def test_a_number_is_learnt_as_least_squares_finds_it():
    table = penguins("body mass")
    network, _, held_out = lc.learn(table, hidden=[], steps=1000)
    X, grams = (np.delete(a, held_out, axis=0) for a in (table.X, table.labels))
    wanted = LinearRegression().fit(X, grams).predict(table.X)
    assert abs(network(table.X)[:, 0] - wanted).mean() < 0.05 * grams.std()
    miss = metrics.mean_absolute_error(table.labels, network(table.X))
    assert f"Misses by {miss:.0f} on" in draw_scores(network(table.X), table.labels).text


def test_a_runaway_is_said_and_leaves_a_network_that_runs(capsys):
    table = penguins("body mass")
    network, *_ = lc.learn(table, activation=lc.leaky_relu, scale=False)
    assert "ran away" in capsys.readouterr().out
    assert np.isfinite(network(table.X)).all()


def test_the_confusion_matrix_matches_scikit_learns():
    random = np.random.default_rng(0)
    logits, labels = random.normal(size=(200, 3)), random.integers(3, size=200)
    picture = draw_scores(logits, labels, "abc", handles={"chosen": "row"})
    counts = metrics.confusion_matrix(labels, logits.argmax(axis=1))
    for (i, j), times in np.ndenumerate(counts):
        assert (
            f'"square-{i}-{j}" aria-label="{times} {"abc"[i]} taken for {"abc"[j]}"' in picture.svg
        )
    assert picture.text.startswith(f"{counts.trace()} of 200 right")
    assert f"Row {lc.cross_entropy(logits, labels).argmax()} is" in picture.text
