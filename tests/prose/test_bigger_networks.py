import re

import numpy as np
import pytest

import lesson_code as lc
from tests.support.following import following

LEFT_OF_AN_EIGHT = [[0.32, 0.23], [0.33, 0.38], [0.47, 0.47], [0.31, 0.6], [0.31, 0.79]]


def votes(cell):
    cast = re.findall(r"\d (−?[\d.e−]+)[,.](?: |$)", cell.text.partition("votes are:")[2])
    return np.array([float(vote.replace("−", "-")) for vote in cast])


def test_the_digit_reader():
    with following("bigger-networks") as page:
        demo = page.told("Draw on the pad to turn the 3 into an 8", "digit-reader")
        assert "gives 3 the largest share" in demo.text
        three = [list(point) for point in demo.value("three")]
        assert "gives 8 the largest share" in demo.set({"digit": [three, LEFT_OF_AN_EIGHT]}).text
        page.told("Then clear it, and draw any digit")
        assert "gives 7 the" in demo.set({"digit": [[[0.1, 0.1], [0.4, 0.1], [0.2, 0.5]]]}).text

        page.told("Press any unit to see its weights and its votes")
        total = sum(votes(demo.press(f"unit-{i}")) for i in range(16))
        reader = lc.digit_reader()
        assert total + reader.layers[1].b == pytest.approx(reader(demo.value("x")), abs=0.15)

        page.told("Clear the pad to check")
        favourite = reader(np.zeros(64)).argmax()
        assert f"gives {favourite} the largest share" in demo.set({"digit": []}).text
