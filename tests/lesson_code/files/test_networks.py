"""Files that need no other library to make. tests/peers has the rest."""

import io
import pickle
import zipfile

import numpy as np
import pytest

import lesson_code as lc
from tests.lesson_code.files.fuzzing import fuzz

NETWORK = lc.random_network([3, 4, 4, 2])
for each in NETWORK.layers:
    each.b += np.arange(len(each.b))
(W1, B1), (W2, B2), (W3, B3) = ((layer.W, layer.b) for layer in NETWORK.layers)
X = np.random.default_rng(0).normal(size=(5, 3))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "network.npz"


@pytest.mark.parametrize(
    "arrays",
    [
        {"W1": W1, "b1": B1, "W2": W2, "b2": B2, "W3": W3, "b3": B3},
        {"W1": W1.T, "W2": W2.T, "W10": W3.T, "b1": B1[None], "b2": B2[None], "b10": B3[None]},
        {f"arr_{i}": a for i, a in enumerate([W1.T, B1, W2.T, B2, W3.T, B3])},
        {
            "out.weight": W3,
            "out.bias": B3,
            "in.weight": W1,
            "in.bias": B1,
            "mid.weight": W2,
            "mid.bias": B2,
        },
    ],
    ids=["ours", "turned", "unnamed", "in no order"],
)
def test_arrays_open_however_they_are_named_and_turned(path, arrays):
    np.savez_compressed(path, **arrays)
    for activation in (lc.relu, "ReLU", [lc.relu, lc.relu]):
        np.testing.assert_allclose(lc.load_network(path, activation)(X), NETWORK(X))


def test_one_sigmoid_output_becomes_two_logits(path):
    np.savez(path, W=W1[:1], b=[0.5])
    p = lc.softmax(lc.load_network(path, last=lc.sigmoid)(X))
    np.testing.assert_allclose(p[:, 1], 1 / (1 + np.exp(-X @ W1[0] - 0.5)))


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"W1": W2, "b1": B2, "W2": W2, "b2": B2}, "a row or a column"),
        ({"enc.weight": W1, "dec.weight": W1.T}, "in which order"),
        ({"up2.weight": W2, "up1.weight": W2}, "in which order"),
        ({"fc1.weight": W2, "fc.weight": W2}, "in which order"),
        ({"0.weight": np.ones((9, 2)), "1.weight": W3, "1.bias": B3}, "embedding"),
        ({"W1": W1, "b1": B1, "W2": W1, "b2": B1}, "don't each feed the next"),
        ({"W1": W1, "b1": B3}, r"\(4, 3\).*\(2,\)"),
        ({"W1": W1, "b1": B1, "mean": B1}, "'mean'"),
        ({"W1": W1 * np.nan, "b1": B1}, "NaN"),
        ({"W1": np.array([{}])}, "pickled objects"),
        ({"W1": np.zeros((5000, 5000), "i1")}, "20,000,000 weights"),
    ],
)
def test_doubtful_arrays_are_refused(path, arrays, message):
    np.savez_compressed(path, **arrays)
    with pytest.raises(ValueError, match=message):
        lc.load_network(path, lc.relu)


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_other_formats_are_named_and_no_code_is_run(path, tmp_path):
    class MakesAFile:
        def __reduce__(self):
            return open, (str(tmp_path / "made"), "w")

    for content, message in [
        (pickle.dumps(MakesAFile()), "pickle.*state_dict"),
        (zipped({"a/data.pkl": pickle.dumps({"model": MakesAFile()}, 2)}), "open.*state_dict"),
        (zipped({"config.json": "{}", "model.weights.h5": ""}), "Keras.*get_weights"),
        (b"\x89HDF\r\n\x1a\n", "Keras.*get_weights"),
        (b"a,b\n1,2\n", "not ONNX"),
    ]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=message):
            lc.load_network(path, lc.relu)
    assert not (tmp_path / "made").exists()


def test_damaged_arrays_open_or_are_refused(path):
    np.savez(path, W1=W1, b1=B1, W2=W3, b2=B3)
    assert fuzz("network", [path], rounds=300) == {"opened", "refused"}


def test_a_large_network_is_written_out_exactly():
    network, program = lc.random_network([300, 400, 2]), {}
    network.layers[1].W = network.layers[1].W.astype("float32")
    exec(lc.to_numpy_code(network), program)
    np.testing.assert_allclose(program["forward"](np.ones(300)), network(np.ones(300)), rtol=1e-12)
