import mpmath as mp
import numpy as np
import pytest
from scipy import special, stats

import lesson_code as lc

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("shape", [(5,), (7, 3), (3, 40), (2, 4, 3), (0, 3)])
def test_softmax_and_cross_entropy_match_scipy(shape):
    random = np.random.default_rng(0)
    z, labels = random.normal(0, 50, shape), random.integers(shape[-1], size=shape[:-1])
    before = z.copy()
    losses = -np.take_along_axis(special.log_softmax(z, -1), labels[..., None], -1)[..., 0]
    np.testing.assert_allclose(lc.softmax(z), special.softmax(z, -1), strict=True)
    np.testing.assert_allclose(lc.softmax(z, temperature=7), special.softmax(z / 7, -1))
    np.testing.assert_allclose(lc.cross_entropy(z, labels), losses, atol=1e-12, strict=True)
    np.testing.assert_array_equal(z, before)


def test_softmax_at_the_edges():
    assert lc.softmax([[0, 0], [5000, 5000]]).tolist() == [[0.5, 0.5], [0.5, 0.5]]
    assert lc.softmax([1, 2, -np.inf]).round(5).tolist() == [0.26894, 0.73106, 0]
    assert lc.softmax([-7]).tolist() == [1]
    assert lc.softmax([-1e308, 1e308]).tolist() == [0, 1]
    assert lc.softmax(np.float32([1, 2]), temperature=1e-320).tolist() == [0, 1]


def test_cross_entropy_is_accurate_when_small_or_huge():
    assert lc.cross_entropy([15, 0], 0) == pytest.approx(float(mp.log1p(mp.exp(-15))), rel=1e-8)
    assert lc.cross_entropy([1000, 0], 1) == 1000
    assert lc.cross_entropy([0, -np.inf], 1) == np.inf
    assert repr(lc.cross_entropy([3], 0)) == "0.0"


def test_float32_stays_float32():
    z = np.ones((2, 3), np.float32)
    results = [lc.softmax(z, 2), lc.cross_entropy(z, [0, 1]), lc.layer_norm(z), lc.fruit_net()(z)]
    assert [result.dtype for result in results] == [np.float32] * 4


def test_layer_norm_matches_scipy_and_survives_a_flat_row():
    X = np.random.default_rng(0).normal(5, 3, (4, 6))
    np.testing.assert_allclose(lc.layer_norm(X, epsilon=1e-12), stats.zscore(X, axis=-1))
    assert lc.layer_norm([2, 2]).tolist() == [0, 0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lc.softmax([]), "empty"),
        (lambda: lc.softmax(3), "lone number"),
        (lambda: lc.softmax([[1, 2], [-np.inf, -np.inf]]), "every logit is -inf"),
        (lambda: lc.softmax([1, np.inf]), r"\+inf"),
        (lambda: lc.softmax([1, np.nan]), "NaN"),
        (lambda: lc.softmax([1, 2], temperature=0), "temperature"),
        (lambda: lc.cross_entropy([1, 2, 3], 3), "from 0 to 2"),
        (lambda: lc.cross_entropy([1, 2, 3], -1), "label -1 is not a class"),
        (lambda: lc.cross_entropy([1, 2, 3], 0.5), "whole numbers"),
        (lambda: lc.cross_entropy([1, 2, 3], np.nan), "label nan"),
        (lambda: lc.cross_entropy([1, 2, 3], [0, 1, 0]), "one class number for each example"),
        (lambda: lc.cross_entropy([[1, 2], [3, 4]], [[0], [1]]), r"\(2,\), not \(2, 1\)"),
        (lambda: lc.cross_entropy([0.3], 1), "only one logit"),
        (lambda: lc.layer_norm([1, 2], epsilon=0), "epsilon"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("dtype", "size"), [("f4", 1e20), ("f4", 1e38), ("f8", 1e300)])
def test_layer_norm_is_right_where_squares_would_overflow(dtype, size):
    found = lc.layer_norm(np.array([[size, 2 * size, 3 * size], [10, 20, 30]], dtype))
    wanted = np.array([[-1.224745, 0, 1.224745]] * 2, dtype)
    np.testing.assert_allclose(found, wanted, atol=1e-5, strict=True)


def test_a_wrong_call_gets_pythons_own_message():
    with pytest.raises(TypeError, match=r"cross_entropy\(\) missing .* 'label'"):
        lc.cross_entropy([1, 2])
    with pytest.raises(TypeError, match=r"softmax\(\) takes"):
        lc.softmax(1, 2, 3)
    with pytest.raises(TypeError, match=r"softmax\(\) got an unexpected keyword argument 'axis'"):
        lc.softmax([1, 2], axis=0)
