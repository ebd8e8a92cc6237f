"""Arrays, and the short optional pages."""

import re

import numpy as np
import pytest

from tests.support.following import following


def test_arrays():
    with following("arrays") as page:
        cell = page.told("Press each bill", "see-matmul")
        assert "4×3 + 5×2 = 22" in cell.press("entry-2").text
        page.told("Then choose `X * w`")
        assert "shape (3, 2). Entry [1, 0] is 0×3 = 0" in cell.set({"work out": "X * w"}).text
        cell = page.told("Choose `X @ W.T`, and press a few bills", "see-transpose")
        cell.set({"work out": "X @ W.T"}).press("entry-9")
        assert "shape (3, 4). Entry [2, 1] is 4×1 + 5×4 = 24" in cell.text
        cell = page.told("Switch `keepdims` off", "see-keepdims")
        assert "3 / 4 = 0.75" in cell.text
        assert "3 / 10 = 0.3" in cell.set({"keepdims": False}).text


def figure(cell, name):
    return float(re.search(rf"{name}: ([\d.e+-]+\d)", cell.text)[1])


def test_any_curve():
    with following("any-curve") as page:
        cell = page.told("Drag down to one neuron, then add more", "fit-a-curve")
        gaps = [figure(cell.set({"neurons": n}), "Largest gap") for n in (1, 4, 12, 30)]
        assert gaps == sorted(gaps, reverse=True)


def test_deep_networks():
    with following("deep-networks") as page:
        page.told("Move every weight a little")
        cell = page.told("Drag the weight scale to 0.5", "deep-spread")
        assert figure(cell.set({"weight scale": 0.5}), "Last spread") < 1e-4
        assert figure(cell.set({"weight scale": 2}), "Last spread") > 1e4
        page.told("Now choose tanh or sigmoid, and drag it to 4")
        for name in ("tanh", "sigmoid"):
            usual = figure(cell.set({"activation": name, "weight scale": 1}), "slope there")
            assert figure(cell.set({"weight scale": 4}), "slope there") < usual * 0.7
        page.told("Switch it on")
        cell.set({"activation": "ReLU", "LayerNorm": True})
        assert 0.1 < figure(cell, "Last spread") < 10
        page.told("Try it together with LayerNorm")
        assert 1 < figure(cell.set({"residual": True}), "Last spread") < 100


def test_mistakes():
    with following("mistakes") as page:
        cell = page.told("change the 2 to 200", "deep-sigmoid")
        tanh = lambda: float(re.search(r"tanh +([\d.]+)", cell.text)[1])  # noqa: E731
        usual = tanh()
        cell.edit("x = 2 *", "x = 200 *")
        assert tanh() < usual / 3
        page.told("Change only the last number that goes in")
        cell = page.told("Change it to `axis=1`", "wrong-axis")
        assert cell.edit("axis=0", "axis=1").value("p.sum(axis=1)") == pytest.approx(np.ones(4))
        cell = page.told("Mend it with `b = np.array([0.1, -0.2])`", "column-bias")
        assert "shape: (2,)" in cell.edit("[[0.1], [-0.2]]", "[0.1, -0.2]").text
