import doctest
import inspect
import subprocess
import sys

import pytest

import lesson_code as lc

NO_EXAMPLE = {"FRUITS", "language_model"}  # a constant, and a large download


@pytest.mark.parametrize("name", [name for name in lc.__all__ if name not in NO_EXAMPLE])
def test_each_public_name_has_an_example_that_runs_in_an_empty_cell(name):
    example = doctest.DocTestParser().get_doctest(getattr(lc, name).__doc__, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


def test_importing_loads_nothing_that_numpy_does_not():
    script = (
        "import sys, numpy; before = set(sys.modules); import lesson_code; "
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[0] for name in loaded} == {"lesson_code"}
    assert not {f"lesson_code.{name}" for name in ("pictures", "files", "language")} & set(loaded)


FORMULAS = {
    lc.identity: "return z",
    lc.relu: "np.maximum(z, 0)",
    lc.leaky_relu: "np.where(z > 0, z, leak * z)",
    lc.sigmoid: "1 / (1 + np.exp(-z))",
    lc.tanh: "np.tanh(z)",
    lc.softplus: "log(1 + exp(z))",
    lc.silu: "z * sigmoid(z)",
    lc.gelu: "z * normal_cdf(z)",
    lc.gelu_tanh: "1 + np.tanh(",
    lc.neuron: "(w * x).sum(axis=-1) + b",
    lc.Layer.step: "x @ self.W.T + self.b",
    lc.Network.trace: "layer.step(x)",
    lc.softmax: "powers / powers.sum(",
    lc.cross_entropy: "np.log(np.exp(z).sum(",
    lc.layer_norm: "(x - mean) / np.sqrt(variance + epsilon)",
    lc.collapse: "layer.W @ W, layer.W @ b + layer.b",
    lc.dead_units: ".all(axis=0)",
    lc.accuracy: "argmax(axis=-1) == labels",
    lc.gradients: "network.trace(X)",
    lc.random_network: "math.sqrt(2 / n_in)",
}


@pytest.mark.parametrize("function", FORMULAS, ids=lambda function: function.__name__)
def test_the_source_shows_the_formula_in_five_lines_with_no_checks(function):
    body = inspect.getsource(function).rpartition('"""')[2].strip()
    assert FORMULAS[function] in body
    assert len(body.splitlines()) <= 5
    assert not any(word in body for word in ("raise", "errstate", "out=", "as_"))


def test_layers_and_networks_draw_themselves():
    network = lc.fruit_net()
    assert "banana" in network._repr_svg_()
    assert network.layers[0]._repr_svg_().startswith("<svg")
