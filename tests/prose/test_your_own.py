import re

import lesson_code as lc
from tests.support.following import following


def scores(cell):
    return [float(share) for share in re.findall(r"(?:right,|gets) ([\d.]+)%", cell.text)]


def test_your_own():
    with following("your-own") as page:
        table = page.told("Until you open a CSV", "open-table")
        assert "344 rows of 5 inputs" in table.text
        assert round(table.value("table.X[:, 1].mean()")) == 17

        cell = page.told("Press a row or a square", "train-table")
        assert scores(cell)[0] > 95
        for handle in ("row-1", "better", "worse", "square-2-2", "square-2-2"):
            before = cell.value("rows[i]")
            assert cell.press(handle).value("rows[i]") != before
            assert f"Row {cell.value('rows[i]')} is" in cell.text
        page.told("Then press a neuron")
        assert "z₂ =" in cell.set({"unit": [0, 1]}).text

        page.told("Turn scaling off")
        score, guess = scores(cell.set({"scale the inputs": False}))
        assert score <= guess
        assert len(cell.value("__import__('lesson_code').dead_units(net, table.X)[0]")) >= 6
        page.told("Then turn it on again")
        cell.set({"scale the inputs": True})

        page.told("Choose **body mass**")
        table.set({"target": "body mass"})
        miss, guess = map(float, re.findall(r"isses by ([\d.]+)", cell.run().text))
        assert miss < guess / 2
        for name in ("scaling", "use-it", "open-network", "own-dead-units", "own-code"):
            page.cells[name].run()
        exec(page.cells["own-code"].download("Download as NumPy"), program := {})
        X, net = cell.value("(X, net)")
        assert abs(program["forward"](X) - net(X)).max() < 1e-6


def test_without_scaling_no_start_does_much_better_than_a_guess():
    table = lc.load_table(lc.penguins_file(), gaps="fill")
    for seed in range(10):
        network, _, rows = lc.learn(table, steps=600, scale=False, seed=seed)
        assert lc.accuracy(network, table.X[rows], table.labels[rows]) < 0.5
