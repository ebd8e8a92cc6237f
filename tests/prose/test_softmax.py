import re

import numpy as np
import pytest
from scipy.special import softmax

from tests.support.following import following


def shares(cell):
    return [float(share) for share in re.findall(r"share ([\d.]+)%", cell.text)]


def test_softmax():
    with following("softmax") as page:
        demo = page.told("Drag the apple's bar to the right", "drag-logits")
        banana, apple, orange = shares(demo)
        assert (banana, apple, orange) == (3.3, 22.4, 74.3)
        moved = shares(demo.drag("logit-1", right=30))
        assert moved[0] < banana and moved[1] > apple and moved[2] < orange
        z = demo.value("z")
        assert moved == pytest.approx(100 * softmax(z), abs=0.05)

        page.told("Drag **shift**")
        for shift in np.arange(-10, 10.5, 0.5).tolist():
            assert shares(demo.set({"shift": shift})) == moved
        page.told("Then drag $T$")
        for T in (0.5, 5):
            assert shares(demo.set({"T": T})) == pytest.approx(100 * softmax(z / T), abs=0.05)

        cell = page.told("Change `np.exp(z)` to `z ** 2`", "by-hand")
        assert cell.edit("np.exp(z)", "z ** 2").value("p.argsort().tolist()") == [1, 0, 2]
        page.told("Now try `2 ** z`")
        p, z = cell.edit("z ** 2", "2 ** z").value("p"), cell.value("z")
        np.testing.assert_allclose(p, softmax(z * np.log(2)))

        cell = page.told("Change the logits or the label", "loss-gradient")
        for old, new in [("-1.5, 0.4, 1.6", "-3, -1, -2"), ("label = 2", "label = 0")]:
            slopes, formula = (row[7:] for row in cell.edit(old, new).text.splitlines())
            assert slopes == formula
        assert formula.split() == ["[-0.91", "0.665", "0.245]"]
