import copy
import math
import pickle

import mpmath as mp
import numpy as np
import pytest
from scipy import special

import lesson_code as lc


def exact_sigmoid(z):
    return 1 / (1 + mp.exp(-z))


def exact_gelu_tanh(z):
    return z * (1 + mp.tanh(mp.sqrt(2 / mp.pi) * (z + mp.mpf("0.044715") * z**3))) / 2


EXACT = {
    lc.identity: lambda z: z,
    lc.relu: lambda z: max(z, 0),
    lc.leaky_relu: lambda z: max(z, z / 100),
    lc.leaky_relu_with(0.25): lambda z: max(z, z / 4),
    lc.leaky_relu_with(3): lambda z: min(z, 3 * z),
    lc.sigmoid: exact_sigmoid,
    lc.tanh: mp.tanh,
    lc.softplus: lambda z: mp.log1p(mp.exp(z)),
    lc.silu: lambda z: z * exact_sigmoid(z),
    lc.gelu: lambda z: z * mp.ncdf(z),
    lc.gelu_tanh: exact_gelu_tanh,
}
SIZES = [1e-12, 0.3, 1, 2.5, 5, 10, 20, 37, 100, 350, 700, 5000]
each_activation = pytest.mark.parametrize("f", EXACT, ids=repr)
pytestmark = pytest.mark.filterwarnings("error")


@each_activation
def test_value_and_slope_match_mpmath_far_into_both_tails(f):
    with mp.workdps(400):
        nudge = mp.mpf("1e-30")
        for z in [sign * size for size in SIZES for sign in (-1, 1)]:
            slope = (EXACT[f](z + nudge) - EXACT[f](z - nudge)) / (2 * nudge)
            floor = 1e-15 if f is lc.gelu_tanh else 1e-305  # 1 + tanh(u) rounds to 0 early
            assert f(z) == pytest.approx(float(EXACT[f](mp.mpf(z))), rel=1e-11, abs=floor)
            assert f.slope(z) == pytest.approx(float(slope), rel=1e-11, abs=1e-15)


def test_arrays_match_scipy():
    z = np.linspace(-30, 30, 600).reshape(20, 30).T
    np.testing.assert_allclose(lc.sigmoid(z), special.expit(z), rtol=1e-12)
    np.testing.assert_allclose(lc.softplus(z), special.softplus(z), rtol=1e-12)
    np.testing.assert_allclose(lc.gelu(z), z * special.ndtr(z), rtol=1e-12)


@each_activation
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_infinities_give_the_limits_without_a_warning(f, dtype):
    ends = np.array([-np.inf, np.inf], dtype)
    far = np.array([-1e30, 1e30], dtype)
    with np.errstate(all="raise"):
        np.testing.assert_array_equal(f(ends), np.where(abs(f(far)) > 1, ends, f(far)))
        np.testing.assert_array_equal(f.slope(ends), f.slope(far))
    assert np.isfinite(f.slope(ends)).all()


@each_activation
def test_types_and_shapes_are_kept(f):
    for g in (f, f.slope):
        assert type(g(2)) is type(g(np.float64(2))) is float
        assert math.isnan(g(math.nan))
        assert g(np.ones((2, 3), np.float32)).dtype == g(np.float32(1)).dtype == np.float32
        assert g(np.ones((0, 3))).shape == (0, 3)
        for same in ([-100, 2], (-100, 2), np.array([-100, 2], np.int8)):
            np.testing.assert_array_equal(g(same), g(np.array([-100.0, 2.0])), strict=True)


@each_activation
def test_the_result_is_never_the_input_array(f):
    z = np.array([-1.0, 2.0])
    f(z)[:] = 9
    assert z.tolist() == [-1, 2]


def test_names():
    assert lc.gelu_tanh.name == lc.gelu_tanh.__name__ == repr(lc.gelu_tanh) == "gelu_tanh"
    assert copy.deepcopy(lc.fruit_net()).layers[0].activation is lc.relu


@pytest.mark.parametrize("z", ["1", ["1", "2"], None, [1, None], 1j, {"a": 1}])
def test_only_numbers_are_taken(z):
    with pytest.raises(TypeError, match="z must be a number"):
        lc.relu(z)


def test_a_huge_integer_is_a_number():
    assert lc.relu([10**30, -0.5]).tolist() == [1e30, 0]


def relu_in_place(z):
    z[z < 0] = 0
    return z


@pytest.mark.parametrize(
    ("mine", "f"),
    [
        (np.tanh, lc.tanh),
        (math.tanh, lc.tanh),
        (lambda z: max(0, z), lc.relu),
        (lambda z: z if z > 0 else 0, lc.relu),
        (relu_in_place, lc.relu),
    ],
)
def test_a_readers_function_works_as_an_activation(mine, f):
    X = list(lc.FRUITS.values())
    np.testing.assert_allclose(lc.fruit_net(mine).trace(X)[0], lc.fruit_net(f).trace(X)[0])
    np.testing.assert_allclose(lc.Layer([[1]], [0], mine)([-1]), f([-1]), strict=True)
    np.testing.assert_allclose(lc.as_activation(mine).slope([-1, 2]), f.slope([-1, 2]), atol=1e-8)


def test_a_readers_mistaken_activation_is_explained():
    with pytest.raises(TypeError, match="no quotes"):
        lc.fruit_net("relu")
    with pytest.raises(TypeError, match="what f returns"):
        lc.fruit_net(lambda z: None)([1, 0, 0])
    with pytest.raises(ValueError, match=r"turned shape \(4,\) into \(\)"):
        lc.fruit_net(lambda z: np.max(z, 0))([1, 0, 0])
    with pytest.raises(ValueError, match="softmax mixes"):
        lc.as_activation(lc.softmax).slope([1, 2])


@pytest.mark.parametrize("reduce", [lambda z: np.max(z, 0), np.max, np.sum, np.mean])
def test_a_function_that_reduces_is_refused_even_for_one_number(reduce):
    with pytest.raises(ValueError, match="one number for each"):
        lc.neuron([1], [-3], 0, reduce)
    with pytest.raises(ValueError, match="one number for each"):
        lc.Layer([[-3]], [0], reduce)([1])


@pytest.mark.parametrize("mixer", [lc.layer_norm, lc.softmax, lambda z: z - z.mean()])
@pytest.mark.parametrize("X", [[0, 0, 0], [1, 0, 0], [[1, 0, 0], [0, 1, 0]]])
def test_a_function_that_mixes_has_no_gradients_and_is_never_off(mixer, X):
    with pytest.raises(ValueError, match="mixes"):
        lc.gradients(lc.fruit_net(mixer), X, np.zeros(np.shape(X)[:-1]))
    assert not lc.as_activation(mixer).is_off([1, 2, 3]).any()


@pytest.mark.parametrize("f", [*EXACT, np.sin, relu_in_place], ids=lambda f: f.__name__)
def test_networks_can_be_pickled(f):
    network = lc.fruit_net(f)
    again = pickle.loads(pickle.dumps(network))
    assert (repr(again), again.outputs) == (repr(network), network.outputs)
    np.testing.assert_array_equal(again([1, 0, 0.5]), network([1, 0, 0.5]))
    assert again.layers[1].activation is lc.identity


def test_gelu_of_a_large_float32_array_matches_scipy():
    z = np.float32([*np.linspace(-20, 20, 99_991), np.inf, np.nan])
    exact = np.float32(z * special.ndtr(z.astype(float)))
    np.testing.assert_allclose(lc.gelu(z), exact, rtol=3e-7, atol=1e-7, strict=True)
    np.testing.assert_allclose(lc.gelu(z), exact, rtol=1e-4, atol=1e-37)
