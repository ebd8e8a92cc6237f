import re

import pytest

from tests.support.following import following


def first_share(cell):
    return float(re.search(r"([\d.]+)%", cell.text.partition("Likeliest next")[2])[1])


@pytest.mark.usefixtures("needs_model")
def test_language_model():
    with following("language-model") as page:
        cell = page.told("Type a few words, or press a guess to add it", "guess-next")
        assert cell.press("next-0").values["text"] == "He moved to New York"
        usual = first_share(cell.set({"text": "Thank you very"}))
        page.told("Drag the temperature down")
        assert first_share(cell.set({"temperature": 0.3})) > 99
        page.told("Drag it up")
        assert first_share(cell.set({"temperature": 2})) < usual / 5

        cell = page.told('Press "Three"', "see-embeddings")
        assert "Tuesday" in cell.text
        assert "Four" in cell.press("token-0").text

        cell = page.told("Press block 3, head 3", "see-attention")
        assert "reads ·mat" in cell.text
        assert "reads ·on" in cell.press("head-2-2").text

        cell = page.told("Switch the marked unit off", "see-units")
        usual = first_share(cell)
        assert first_share(cell.set({"switch this unit off": True})) < usual - 15
        page.told("Press other squares")
        moves = [abs(first_share(cell.set({"unit": unit})) - usual) for unit in range(0, 512, 52)]
        assert sum(move < 3 for move in moves) >= 7

        cell = page.told("Choose one block's MLP, then all of them", "switch-off")
        for off in ("block 3", "all"):
            assert "next: ·America" not in cell.set({"MLPs off": off}).text
        for activation in ("none", "ReLU"):
            cell.set({"MLPs off": "none", "activation": activation})
            assert "next: ·America" not in cell.text
        assert "same logits: True" in page.cells["fold-the-mlps"].text

        cell = page.told("Step to another attempt", "generate")
        assert cell.text != cell.set({"attempt": 2}).text
        page.told("Set the temperature to 0.1")
        words = cell.set({"temperature": 0.1}).text.split()
        assert len(set(words)) < len(words) / 2

        page.told("so turn each row into shares")
        cell = page.told("Once Check passes, run it", "drive-the-model")
        assert "much" not in cell.text
        page.cells["real-mlp"].edit("0 * X", "gelu(X @ W1.T + b1) @ W2.T + b2")
        assert cell.run().text.startswith("[' much' 6")

        cell = page.told("Change `X + A + M` to `X + M`", "pass-whole")
        assert cell.value("abs(logits - model(tokens)[-1]).max()") < 0.02
        alone = cell.edit("X + A + M", "X + M").text
        assert cell.edit("The United States of", "A cup of").text == alone
