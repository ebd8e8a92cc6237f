from tests.support.following import following


def test_dead_relu():
    with following("dead-relu") as page:
        demo = page.told("Drag any bar to the left, until the bias $b_4$ is −3", "drag-bias")
        assert "0 of 4 dead" in demo.text
        assert demo.drag("bar-2", right=-200).values == {"b₄": -3}
        assert "h₄ dead" in demo.labels and "66.5%" in demo.labels
        assert "called: banana apple orange orange" in demo.text
        # At −1 the sums of the orange and the peach are exactly 0, which is off.
        assert "h₄ dead" in demo.set({"b₄": -1}).labels
        assert "h₄ dead" not in demo.set({"b₄": -0.9}).labels

        by_hand = page.cells["one-step"]
        assert "slope -0.15" in by_hand.text and "0.3721 → 0.3331" in by_hand.text
        demo = page.told("Press play to take more steps", "downhill")
        assert "is −0.15" in demo.text and "from 0.3721 to 0.3331" in demo.text
        assert "Step 20" in demo.set({"steps": 20}).text and "to 0.27" in demo.text
        page.told("Then drag the starting point left")
        assert demo.drag("start", right=-128).values["b₄"] < -1.5
        assert " is 0." in demo.text and "The loss stays at 0.407" in demo.text
        assert "slope at b₄ = −1 is 0." in demo.set({"b₄": -1}).text
        page.told("Switch to Leaky ReLU")
        assert "The loss goes from" in demo.set({"b₄": -1.9, "activation": "Leaky ReLU"}).text

        demo = page.told("Raise the learning rate, and count the dead", "learning-rate")
        dead = [demo.set({"rate": rate}).labels.count("dead") for rate in (1, 4, 6)]
        assert dead == [0, 13, 16]
        page.told("Now switch to Leaky ReLU")
        assert "0 of 16 dead, 10 never on" in demo.set({"activation": "Leaky ReLU"}).labels
        assert demo.labels.count("0%") == 10

        cell = page.told("Change `relu` to `leaky_relu`", "no-gradient")
        assert set(cell.text.splitlines()[-1].split()) == {"h4", "0.00000"}
        assert "0.00000" not in cell.edit("relu", "leaky_relu").text.splitlines()[-1]
