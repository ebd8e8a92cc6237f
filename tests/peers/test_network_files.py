"""Networks saved by the real libraries open as the same network, or are refused by name."""

import argparse
import pickle
import shutil

import numpy as np
import onnx
import pytest
import skl2onnx
import torch
from safetensors.torch import save_file
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from torch import nn

import lesson_code as lc
from tests.lesson_code.files.fuzzing import fuzz

X = np.random.default_rng(0).normal(0, 2, (40, 4)).astype("float32")
ACTIVATIONS = {
    "relu": nn.ReLU(),
    "leaky_relu": nn.LeakyReLU(),
    "leaky_relu_with(0.2)": nn.LeakyReLU(0.2),
    "sigmoid": nn.Sigmoid(),
    "tanh": nn.Tanh(),
    "softplus": nn.Softplus(),
    "silu": nn.SiLU(),
    "gelu": nn.GELU(),
    "gelu_tanh": nn.GELU("tanh"),
}
EXPORTERS = {"dynamo": {}, "script": {"dynamo": False, "opset_version": 17}}
pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "network"


class Custom(nn.Module):
    def __init__(self, forward, **layers):
        super().__init__()
        self.run = forward
        for name, layer in layers.items():
            setattr(self, name, layer)

    def forward(self, x):
        return self.run(self, x)


def stack(*middle, end=()):
    return nn.Sequential(nn.Linear(4, 6), *middle, nn.Linear(6, 3), *end)


def exported(model, path, exporter="script", x=X, **options):
    torch.onnx.export(model.eval(), (torch.tensor(x),), str(path), **EXPORTERS[exporter], **options)
    return path


def assert_same(found, model, x=X):
    wanted = model.eval()(torch.tensor(x)).detach().float().numpy()
    np.testing.assert_allclose(found, wanted.reshape(found.shape), atol=1e-5)


@pytest.mark.parametrize("exporter", EXPORTERS)
def test_each_activation_is_known_however_it_is_spelt(path, exporter):
    for name, module in [*ACTIVATIONS.items()][:: 1 if exporter == "script" else 99]:
        model = stack(module)
        assert_same(lc.load_network(exported(model, path, exporter))(X), model)
        assert lc.load_network(path).layers[0].activation.name == name
    middle = [part for f in ACTIVATIONS.values() for part in (f, nn.Linear(6, 6))]
    model = stack(*middle, nn.Dropout(), end=[nn.LogSoftmax(dim=1)])
    network = lc.load_network(exported(model, path, exporter))
    assert [f"{layer.activation}" for layer in network.layers] == [*ACTIVATIONS, *["identity"] * 2]
    assert_same(np.log(lc.softmax(network(X))), model)


@pytest.mark.parametrize("exporter", EXPORTERS)
def test_scaling_flattening_and_a_lone_sigmoid(path, exporter):
    def forward(self, x):
        x = (x.view(x.size(0), -1) / 255 - torch.tensor([1.0, 2, 3, 4])) * 0.5
        return torch.sigmoid(self.b(self.a(x).relu()).squeeze(-1))

    model, images = (
        Custom(forward, a=nn.Linear(4, 6, bias=False), b=nn.Linear(6, 1)),
        X.reshape(-1, 2, 2) * 99,
    )
    options = {"input_names": ["x"], "dynamic_axes": {"x": {0: "batch"}}}
    network = lc.load_network(exported(model, path, exporter, images, **options))
    assert repr(network) == "Network([Layer(4 → 6, relu), Layer(6 → 2, identity)])"
    assert_same(lc.softmax(network(X * 99))[:, 1], model, images)


def test_weights_in_a_second_file_are_read_or_asked_for(path, tmp_path):
    model = nn.Sequential(nn.Linear(4, 300), nn.ReLU(), nn.Linear(300, 3))
    assert_same(lc.load_network(exported(model, path, "dynamo", external_data=True))(X), model)
    (tmp_path / "elsewhere").mkdir()
    with pytest.raises(ValueError, match="external_data=False"):
        lc.load_network(shutil.copy(path, tmp_path / "elsewhere"))


def custom(forward):
    return Custom(forward, a=nn.Linear(4, 4), b=nn.Linear(4, 4))


@pytest.mark.parametrize(
    ("model", "named"),
    [
        (stack(nn.ELU()), "Elu"),
        (stack(nn.ReLU6()), "Clip"),
        (stack(nn.PReLU()), "PRelu"),
        (stack(nn.Softplus(beta=2)), "Softplus"),
        (stack(nn.LayerNorm(6)), "LayerNormalization"),
        (stack(nn.ReLU(), nn.BatchNorm1d(6)), "BatchNormalization"),
        (stack(nn.Softmax(dim=1)), "Gemm"),
        (stack(nn.ReLU(), end=[nn.Softmax(dim=0)]), "Softmax"),
        (nn.Sequential(nn.Unflatten(1, (1, 4)), nn.Conv1d(1, 2, 2)), "Conv"),
        (nn.Sequential(nn.ReLU(), nn.Linear(4, 2)), "Relu before a layer"),
        (custom(lambda m, x: m.b(m.a(x).relu() + x)), "residual"),
        (custom(lambda m, x: m.a(x).sigmoid() * m.b(x)), "two paths"),
        (custom(lambda m, x: (m.a(x), m.b(x))), "separate outputs"),
        (custom(lambda m, x: m.b(m.a(x).relu().t().reshape(-1, 4))), "Transpose"),
        (custom(lambda m, x: m.b(m.a(x)[:, [1, 0, 2, 3]])), "Gather"),
        (custom(lambda m, x: m.b(m.a(x).int().float())), "Cast"),
        (custom(lambda m, x: m.b(m.a(x) ** 2)), "Pow"),
    ],
)
def test_other_graphs_are_refused_by_name(path, model, named):
    with pytest.raises(ValueError, match=named):
        lc.load_network(exported(model, path))


@pytest.mark.parametrize("activation", ["relu", "logistic", "tanh", "identity"])
@pytest.mark.parametrize("classes", [["no", "yes"], [3, 5, 7]])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_scikit_learns_classifiers(path, activation, classes, dtype):
    model = MLPClassifier((5, 1, 5), activation, max_iter=5, random_state=0)
    model = make_pipeline(StandardScaler(), model).fit(X * 9 + 50, np.resize(classes, len(X)))
    onnx.save(skl2onnx.to_onnx(model, X[:1].astype(dtype)), path)
    network = lc.load_network(path)
    np.testing.assert_allclose(lc.softmax(network(X)), model.predict_proba(X), atol=1e-5)
    assert (network.outputs, len(network.layers)) == (tuple(map(str, classes)), 4)


@pytest.mark.parametrize("targets", [X[:, 0], X[:, :2]])
def test_scikit_learns_regressors_and_their_arrays(path, targets):
    model = MLPRegressor(hidden_layer_sizes=(4, 5), max_iter=5, random_state=0).fit(X, targets)
    wanted = model.predict(X).reshape(len(X), -1)
    onnx.save(skl2onnx.to_onnx(model, X[:1]), path)
    np.testing.assert_allclose(lc.load_network(path)(X), wanted, atol=1e-5)
    np.savez(path, *(a for pair in zip(model.coefs_, model.intercepts_, strict=True) for a in pair))
    np.testing.assert_allclose(lc.load_network(f"{path}.npz", lc.relu)(X), wanted, atol=1e-5)
    path.write_bytes(pickle.dumps(model))
    with pytest.raises(ValueError, match=r"skl2onnx\.to_onnx"):
        lc.load_network(path)


def checkpoint(model, path):
    optimiser = torch.optim.Adam(model.parameters())
    model(torch.tensor(X).to(next(model.parameters()).dtype)).sum().backward()
    optimiser.step()
    extras = {"epoch": 3, "loss": np.float64(0.5), "args": argparse.Namespace(lr=1), "seen": {1}}
    torch.save({**extras, "model": model.state_dict(), "optimiser": optimiser.state_dict()}, path)


SAVERS = {
    "state dict": lambda model, path: torch.save(model.state_dict(), path),
    "protocol 4": lambda model, path: torch.save(model.state_dict(), path, pickle_protocol=4),
    "parameters": lambda model, path: torch.save(dict(model.named_parameters()), path),
    "checkpoint": checkpoint,
    "safetensors": lambda model, path: save_file(model.state_dict(), path, {"format": "pt"}),
}


@pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
def test_weights_open_in_order_however_many_layers_there_are(path, save, dtype):
    model = stack(*(part for _ in range(6) for part in (nn.Tanh(), nn.Linear(6, 6))), nn.Tanh())
    save(model.to(dtype), path)
    assert_same(lc.load_network(path, lc.tanh)(X), model.float())
    with pytest.raises(ValueError, match=r"8 layers.*`activation`"):
        lc.load_network(path)


def test_half_floats_and_views_into_a_shared_storage(path):
    block = torch.randn(10, 8).half()
    torch.save({"fc.weight": block[2:6, 1:7:2].t(), "fc.bias": block[9, :3]}, path)
    (layer,) = lc.load_network(path).layers
    np.testing.assert_array_equal(layer.W, block[2:6, 1:7:2].t())
    np.testing.assert_array_equal(layer.b, block[9, :3])


@pytest.mark.parametrize("save", ["state dict", "safetensors"])
def test_the_order_comes_from_the_sizes_or_from_the_reader(path, save):
    model = Custom(lambda m, x: m.a(m.z(x).relu()), a=nn.Linear(6, 3), z=nn.Linear(4, 6))
    SAVERS[save](model, path)
    assert_same(lc.load_network(path, lc.relu)(X), model)
    model = custom(lambda m, x: m.a(m.b(x).relu()))
    SAVERS[save](model, path)
    with pytest.raises(ValueError, match="in which order"):
        lc.load_network(path, lc.relu)
    assert_same(lc.load_network(path, lc.relu, order=["b", "a"])(X), model)


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (stack(), r"torch\.nn.*Sequential.*state_dict\(\)"),
        (stack(nn.BatchNorm1d(6)).state_dict(), "BatchNorm"),
        (stack(nn.LayerNorm(6)).state_dict(), "LayerNorm"),
        (nn.Conv2d(1, 2, 3).state_dict(), "convolution"),
        (nn.LSTM(4, 4).state_dict(), "LSTM"),
        (nn.TransformerEncoderLayer(4, 1, 4).state_dict(), "attention"),
        (nn.Sequential(nn.Embedding(9, 4), nn.Linear(4, 9)).state_dict(), "embedding"),
        ({"g": stack().state_dict(), "d": stack().state_dict()}, r"several.*checkpoint\['g'\]"),
        (torch.ones(3, 3), "no state dict"),
        (stack(nn.Linear(6, 6), nn.ReLU()).state_dict(), "nothing between"),
    ],
)
def test_other_checkpoints_are_refused_by_name(path, thing, message):
    torch.save(thing, path)
    with pytest.raises(ValueError, match=message):
        lc.load_network(path, lc.relu)


def test_older_kinds_of_pytorch_file_get_the_line_that_saves_one_we_read(path):
    for save in (
        lambda: torch.save(stack().state_dict(), path, _use_new_zipfile_serialization=False),
        lambda: torch.jit.script(stack()).save(path),
    ):
        save()
        with pytest.raises(ValueError, match=r"torch\.save\(model\.state_dict\(\)"):
            lc.load_network(path, lc.relu)


def test_damaged_copies_of_real_files_open_or_are_refused(tmp_path):
    model = stack(nn.GELU(), end=[nn.Softmax(dim=1)])
    checkpoint(model, tmp_path / "checkpoint")
    SAVERS["safetensors"](model, tmp_path / "safetensors")
    exported(model, tmp_path / "onnx")
    binary = make_pipeline(StandardScaler(), MLPClassifier(3, max_iter=1)).fit(X, X[:, 0] > 0)
    onnx.save(skl2onnx.to_onnx(binary, X[:1]), tmp_path / "skl2onnx")
    assert fuzz("network", sorted(tmp_path.iterdir()), rounds=1000) == {"opened", "refused"}
