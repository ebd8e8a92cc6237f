from tests.support.following import following


def test_collapse():
    with following("collapse") as page:
        cell = page.told("Change `x` to any three numbers", "fold-by-hand")
        for old, new in [("0.9, 0.1, 0.2", "0.9, 0.1, 0.15"), ("0.9, 0.1, 0.15", "7, -2, 0")]:
            two, one = (row.split(":")[1].split() for row in cell.edit(old, new).text.splitlines())
            assert two == one
        assert one == ["72.5", "-48", "-24"]

        demo = page.told("Now switch ReLU on", "fold-figure")
        assert "equal one layer" in demo.text
        assert "ReLU is in the way" in demo.set({"ReLU": True}).text

        demo = page.told("Drag the line to move it, or one of its ends to turn it", "xor-line")
        assert "2 of 4 points right" in demo.text
        demo.drag("line", right=-40).drag("end-1", right=-50).drag("end-1", right=-40)
        assert "3 of 4 points right" in demo.drag("line", right=-40).text

        demo = page.told("Switch ReLU off", "xor-relu")
        assert "4 of 4 points right" in demo.text
        assert "3 of 4 points right" in demo.set({"ReLU": False}).text

        demo = page.told("Hunt for an input", "same-logits")
        assert demo.set({"orange": 0.15}).labels.count("−3.23") == 2
        demo = page.told("Now slide from the banana to the peach", "between-fruits")
        for percent, agree in [(0, True), (50, False), (100, True)]:
            network, layer = demo.set({"% peach": percent}).text.splitlines()[:2]
            assert (network[9:] == layer[9:]) == agree

        cell = page.told("Change the weights, or swap `tanh` for `relu`", "bend-the-grid")
        assert cell.edit("0.6", "2").edit("tanh", "relu").value("h1.min()") == 0
