"""The lesson's PyTorch code, run on PyTorch."""

import re
import sys

import numpy as np
import pytest
import torch

import lesson_code as lc
from tests.support.sites import ROOT

PAGE = (ROOT / "docs/pytorch.md").read_text(encoding="utf-8")
PAIRS = re.findall(
    r'```python live id=(\S+) .*\n((?s:.*?))```\n\n```python title="PyTorch"\n((?s:.*?))```', PAGE
)
ACTIVATIONS = [f for f in vars(lc).values() if isinstance(f, lc.Activation)]


def test_every_block_of_pytorch_has_its_numpy():
    assert len(PAIRS) == PAGE.count("import torch\n") >= 7


@pytest.mark.parametrize(("ours", "theirs"), [p[1:] for p in PAIRS], ids=[p[0] for p in PAIRS])
def test_both_forms_print_the_same_numbers(ours, theirs, capsys, tmp_path, monkeypatch):
    (tmp_path / "network.py").write_text(lc.to_pytorch_code(lc.fruit_net()))
    monkeypatch.syspath_prepend(tmp_path)
    printed = []
    for code in (ours, theirs):
        exec(code, {})
        text = capsys.readouterr().out.replace("True", "1").replace("False", "0")
        printed.append([float(n) for n in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e-?\d+)?", text)])
    sys.modules.pop("network", None)
    assert printed[0]
    np.testing.assert_allclose(*printed, atol=1.1e-4, strict=True)


@pytest.mark.parametrize("f", [*ACTIVATIONS, lc.leaky_relu_with(0.2)], ids=str)
@pytest.mark.parametrize("sizes", [[3, 5, 4, 2], [300, 400, 2]])
def test_a_downloaded_network_gives_the_same_outputs_and_gradients(f, sizes):
    network, program = lc.random_network(sizes, f), {}
    for layer in network.layers:
        layer.b += np.linspace(-1, 1, len(layer.b))
    X, labels = np.random.default_rng(0).normal(size=(6, sizes[0])), np.arange(6) % 2
    exec(lc.to_pytorch_code(network), program)
    logits = program["model"](torch.tensor(X, dtype=torch.float32))
    np.testing.assert_allclose(logits.detach(), network(X), atol=1e-5)
    torch.nn.functional.cross_entropy(logits, torch.tensor(labels)).backward()
    ours = [part for gradient in lc.gradients(network, X, labels) for part in gradient]
    for part, theirs in zip(ours, program["model"].parameters(), strict=True):
        np.testing.assert_allclose(theirs.grad, part, atol=1e-5)
