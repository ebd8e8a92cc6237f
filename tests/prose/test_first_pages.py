"""Start, Neuron, Layer and Activations, done as their prose suggests."""

import re

from tests.support.following import DOCS, following


def test_start():
    with following("index") as page:
        demo = page.told("Drag a slider", "fruit-pass")
        assert "“banana”" in demo.labels
        assert "“apple”" in demo.set({"long": 0.2, "red": 0.9}).labels
        assert "x = (0.2, 0.9, 0.1)" in demo.drag("x-2", right=-10).text
        page.told("Press a neuron to see its sum")
        assert "z₂ = −1×0.2 + 3×0.9 − 1×0.1 − 0.5 = 1.9" in demo.press("unit-0-1").labels
        page.told("or press play")
        assert len({demo.set({"step": step}).text for step in range(9)}) == 9
        page.told("Try the peach")
        assert "“orange”" in demo.press("peach").labels
        cell = page.told("change `x` to `[0.2, 0.9, 0.1]`, press **Run**", "first-pass")
        assert "0.995" in cell.edit("[0.9, 0.1, 0.2]", "[0.2, 0.9, 0.1]").text


def test_the_core_route_takes_the_time_that_it_promises():
    start = (DOCS / "index.md").read_text(encoding="utf-8")
    promised = re.search(r"route takes about (\d+) minutes", start)[1]
    assert sum(map(int, re.findall(r"\*(\d+) min\*", start))) == int(promised)


def test_neuron():
    with following("neuron") as page:
        cell = page.told("Now raise the wind", "by-hand")
        assert float(cell.edit("= 2, 1", "= 2, 4").text) < 0
        page.told("then press **Check**")
        demo = page.told("Now drag the numbers in the picture", "drag-neuron")
        assert "z = 0.5×3 − 0.3×1 + 0.5 = 1.7" in demo.drag("x₁", 20).drag("b", 20).text
        page.told("Set a weight to 0")
        demo.drag("w₂", 15)
        assert all("= 2. h" in demo.set({"x₂": x}).text for x in (-5, 5))
        page.told("Set both inputs to 0")
        assert "+ 0.5 = 0.5." in demo.set({"x₁": 0, "x₂": 0}).text
        cell = page.told("Change `w` so that it is on for the apple alone", "banana-neuron")
        lines = cell.edit("[3, -1, -1]", "[-1, 3, -2]").text.splitlines()
        assert [line.split()[0] for line in lines if not line.endswith("h=0.0")] == ["apple"]
        demo = page.told("Drag the line by its knob", "boundary")
        assert "w = (0.5, −0.3) and b = −0.6" in demo.drag("line", right=100).text
        page.told("Drag the knob marked **w**")
        assert "w = (0.5, 0.4)" in demo.drag("w", down=-50).text
        page.told("Then try a puzzle: turn the neuron on")
        assert "4 of 4 points right" in demo.labels


def test_layer():
    with following("layer") as page:
        demo = page.told("Press each row of $W$", "matrix-view")
        for row, z in enumerate(["1.4", "−1.3", "−0.9", "−0.6"]):
            assert f"ReLU({z})" in demo.press(f"row-{row}").text
        page.told("Then pick the apple")
        assert "h = (0, 1.9, 0, 0.8)" in demo.set({"fruit": "apple"}).text
        demo = page.told("Press **(0, 1)**", "tiny-mlp")
        assert "ŷ = 0.36" in demo.press("(0, 1)").text
        page.told("and press each neuron")
        assert "h₁ = ReLU(−0.4) = 0" in demo.press("unit-0-0").labels
        page.told("Then set the activation to **none**")
        assert "z = (0.2)" in demo.set({"activation": "none"}).text
        demo = page.told("Raise the number of hidden neurons", "enough-neurons")
        fenced = ["120 of 120" in demo.set({"hidden neurons": n}).text for n in range(1, 13)]
        assert fenced == [False] * 2 + [True] * 10
        cell = page.told("Add the peach", "batch")
        assert "(3, 3) @ (3, 4) -> (3, 4)" in cell.edit("0.1]])", "0.1], [0.3, 0.6, 0.7]])").text
        demo = page.told("Press any neuron", "any-unit")
        assert "z₁₀ =" in demo.press("unit-0-9").text
        page.told("Then choose a wider layer")
        demo.set({"hidden neurons": "1000"}).press("units-0-700-800").press("units-0-770-780")
        assert "z₇₇₇ =" in demo.press("unit-0-776").text
        cell = page.told("Give this one a third hidden neuron", "build-network")
        cell.code = cell.code.replace("[0.3, 0.6]]", "[0.3, 0.6], [1, 1]]")
        assert "one bias for each row" in cell.run(state="error").text
        cell.code = cell.code.replace("[0.1, -0.2]", "[0.1, -0.2, 0]")
        assert "parameters: 13" in cell.edit("[0.4, 0.9]", "[0.4, 0.9, 1]").text


def test_activations():
    with following("activations") as page:
        page.told("Draw the four cases")
        demo = page.told("Press play", "bend-the-plane")
        for stop, verdict in [(0, "No"), (50, "No"), (100, "One")]:
            assert f"{verdict} straight line" in demo.press(f"stop-{stop}").text
        page.told("Switch to **ReLU**")
        assert "(0, 0), (0, 1), (1, 0), (0, 0). One" in demo.set({"activation": "ReLU"}).text
        page.told("Then choose **none**")
        assert "No straight line" in demo.set({"activation": "none"}).text
        cell = page.told("Put 100 and −100 into `z`", "three-by-hand")
        assert cell.edit("[-4, -0.8, 0, 0.8, 4]", "[-100, 100]").text.count("100") == 1
        demo = page.told("Drag the point along the curve", "slopes")
        assert "sigmoid(6) ≈ 1, slope 0.002" in demo.drag("at-z", right=400).labels
        page.told("Then do the same for ReLU")
        assert "ReLU(6) = 6, slope 1" in demo.set({"activation": "ReLU"}).labels
        assert "ReLU(−6) = 0, slope 0" in demo.drag("at-z", right=-400).labels
        cell = page.told("Try `z = 0.1`", "ten-slopes")
        tens = [float(line.split()[-1]) for line in cell.edit("= 2", "= 0.1").text.splitlines()]
        assert tens[1] >= 0.9 and tens[2] < 1e-6
        cell = page.told("Widen the range to −10 and 10", "smooth-plot")
        assert cell.edit("-3, 2,", "-10, 10,").value("abs(softplus(z) - relu(z)).max()") < 0.7
        demo = page.told("Switch between the three", "peach")
        for name, share in [("tanh", "71.6%"), ("sigmoid", "52.9%"), ("ReLU", "74.3%")]:
            assert f"orange {share}" in demo.set({"activation": name}).text
