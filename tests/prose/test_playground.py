import re

import numpy as np
import pytest

import lesson_code as lc
from tests.support.following import following


def right(cell):
    """The share of the training points that the picture says are right."""
    found = re.search(r"Training: loss [^,]+, (\d+) of (\d+) right", cell.text)
    return int(found[1]) / int(found[2])


# The second try invites a new random start, and the later ones must hold whichever is left.
@pytest.mark.parametrize("start", range(10))
def test_playground(start):
    with following("playground") as page:
        demo = page.told("Press play, and watch", "network-builder")
        assert demo.text.startswith("After 0 steps") and right(demo) < 0.6
        assert right(demo.set({"steps": 150})) == 1

        page.told("Press any dot to follow its forward pass")
        point = demo.press("point-7").values["point"]
        assert point == demo.value("X[7].tolist()")
        assert f"{lc.softmax(demo.value('net')(point)).max():.1%}" in demo.text
        assert "at the point" not in demo.press("point-7").text

        page.told("Play to the end")
        assert right(demo.set({"steps": 400})) == 1
        page.told("Set the depth to 1, and the learning rate to 0.1")
        demo.values |= {"depth": 1, "learning rate": "0.1"}
        assert right(demo.set({"width": 2})) < 1
        page.told("try another random start")
        assert right(demo.set({"width": 3, "random start": 0})) == 1
        demo.set({"random start": start})
        page.told("Choose no activation")
        assert right(demo.set({"activation": "none", "depth": 3, "width": 10})) < 0.75

        page.told("Switch to the spirals, with tanh, a depth of 1 and a width of 10")
        one = right(demo.set({"data": "spirals", "activation": "tanh", "depth": 1, "width": 10}))
        assert one < 0.95 < right(demo.set({"depth": 2}))
        page.told("Keep two layers, and switch to sigmoid")
        assert right(demo.set({"activation": "sigmoid"})) < 0.7

        page.told("Switch to ReLU and the circles, and raise the noise to 0.3")
        run = demo.set({"activation": "ReLU", "data": "circles", "noise": 0.3}).value("run")
        assert run.losses[400] < run.losses[200] < run.losses[100]
        assert run.held_out_losses[400] > 1.1 * run.held_out_losses.min()
        page.told("Raise the learning rate to 3")
        blank = demo.set({"learning rate": "3"}).text.count("from 0 to 0,")
        assert 0 < blank <= sum(map(len, demo.value("lc.dead_units(net, X)")))

        logits = page.cells["look-inside"].value("net([0.2, -0.4])")
        np.testing.assert_array_equal(logits, demo.value("net")([0.2, -0.4]))
        scratch = page.told("Paste it into the empty cell below", "scratch")
        scratch.edit("", demo.download("Download as NumPy code"))
        np.testing.assert_allclose(scratch.value("forward([0.2, -0.4])"), logits, atol=1e-3)
        page.told("type `from lesson_code import *`")
        scratch.edit(scratch.code, "from lesson_code import *\nrandom_network([3, 5, 2])")
        assert "2 layers and 32 parameters" in scratch.text
