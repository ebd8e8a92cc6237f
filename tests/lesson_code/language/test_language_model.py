"""tests/peers compares the tokens and the probabilities with the published libraries'."""

import json
import re
import unicodedata
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lesson_code import collapse, identity, language_model, softmax
from lesson_code.language.loading import FOLDER, WEIGHTS, WORDS
from lesson_code.language.offensive import WordFilter
from lesson_code.pictures import draw_attention, draw_embeddings, draw_mlp_units, draw_next_tokens

pytestmark = pytest.mark.usefixtures("needs_model")
PICTURES = [draw_attention, draw_embeddings, draw_mlp_units, draw_next_tokens]


@pytest.fixture
def model():
    return language_model()


@pytest.fixture
def listed():
    return json.loads((FOLDER / WORDS).read_bytes())


@pytest.mark.parametrize(
    ("text", "word", "p"),
    [
        ("The United States of", " America", 0.78),
        ("He moved to New", " York", 0.69),
        ("Thank you very", " much", 0.68),
        ("The capital of France is", " the", 0.18),
    ],
)
def test_the_likeliest_token(model, text, word, p):
    logits = model(model.encode(text))
    assert logits.shape == (len(model.encode(text)), 50_304)
    [guess] = model.likeliest(logits[-1], 1)
    assert (guess.text, guess.p) == (word, pytest.approx(p, abs=0.015))


def test_the_download_is_under_16_megabytes():
    assert (FOLDER / WEIGHTS).stat().st_size < 15_960_000  # the rest is for its code


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(categories=["Lu", "Ll", "Nd", "Po", "So", "Cc"]) | st.just(" ")))
def test_decoding_undoes_encoding(text):
    tokenizer = language_model().tokenizer
    assert tokenizer.decode(tokenizer.encode(text)) == unicodedata.normalize("NFC", text)


def test_reusing_earlier_tokens_work_changes_nothing(model):
    tokens = model.encode("One, two, three, four, five, six")
    in_two_parts = model.next_logits(model.trace(tokens[4:], model.trace(tokens[:4])))
    assert softmax(in_two_parts) == pytest.approx(softmax(model(tokens)[-1]), abs=1e-3)


def test_tokens_are_drawn_by_their_probabilities(model):
    drawn = [next(model.generate("He moved to New", 1, 1, seed)) for seed in range(150)]
    assert drawn.count(" York") / 150 == pytest.approx(0.69, abs=0.1)
    assert drawn.count(" Orleans") / 150 == pytest.approx(0.12, abs=0.07)


def test_changing_one_model_leaves_the_next_alone(model):
    before = model.read("Thank you very").logits
    model.blocks[0].mlp.layers[0].W[:] = model.blocks[1].mlp_norm.gain[:] = 0
    with pytest.raises(ValueError, match="read-only"):
        model.embeddings[0] = 0
    assert np.array_equal(language_model().read("Thank you very").logits, before)


def test_with_no_activation_each_mlp_folds_into_one_layer(model):
    for block in model.blocks:
        block.mlp.layers[0].activation = identity
    two = model.read("Thank you very").logits
    for block in model.blocks:
        block.mlp = collapse(block.mlp)
    assert model.read("Thank you very").logits == pytest.approx(two, abs=0.01)


@pytest.mark.parametrize(
    ("tokens", "message"),
    [
        ([], "1 to 1,024 tokens, not 0"),
        ([5] * 1025, "1 to 1,024 tokens, not 1,025"),
        ([-1], "from 0 to 50303"),
        ([50_304], "from 0 to 50303"),
        ("some text", "model.encode"),
        ([1.5], "whole numbers"),
        ([[1, 2]], "flat list"),
    ],
)
def test_what_the_model_cannot_read(model, tokens, message):
    with pytest.raises((TypeError, ValueError), match=message):
        model(tokens)


def test_the_filter_knows_whole_words_and_phrases_in_any_spelling():
    words = WordFilter(["ham", "green egg"])
    text = "HAMS, shame, hamlet, Green\n eggs, green, x_ham2"
    assert words.mask(text) == "••••, shame, hamlet, •••••••••••, green, x_•••2"


def test_no_listed_word_can_be_completed_though_its_logit_stays(model, listed):
    for word in listed:
        *before, last = model.encode(f"It is {word}")
        wanted = np.zeros(50_304)
        wanted[last] = 30
        assert model.likeliest(wanted, 1, before)[0].token != last
        assert softmax(wanted)[last] > 0.99


def test_a_model_that_favours_listed_words_writes_and_shows_none(model, listed):
    rude = [tokens[0] for word in listed if len(tokens := model.encode(f" {word}")) == 1]
    true_logits = model.next_logits
    model.next_logits = lambda steps: true_logits(steps) + 20 * np.isin(range(50_304), rude)
    reading = model.read("You are a")
    assert reading.logits.argmax() in rude
    shown = "".join(model.generate("You are a", 25, 1.5, 0)) + draw_next_tokens(reading).text
    assert set(re.findall(r"[a-z]+", shown.lower())).isdisjoint(listed)


@pytest.mark.parametrize("draw", PICTURES)
def test_pictures_hide_a_listed_word_that_the_reader_typed(model, draw):
    reading = model.read("é what a Bollocks")
    assert len(model.encode(" Bollocks")) > 1
    picture = draw(reading)
    assert "•••" in picture.svg
    assert "ocks" not in picture.svg


@pytest.mark.parametrize("draw", PICTURES)
@pytest.mark.parametrize("text", ["", "🦊" * 60, "<b>&\n\t\0", " " * 30, "\ud800"], ids=ascii)
def test_pictures_take_any_text(model, draw, text):
    svg = fromstring(draw(model.read(text))._repr_svg_at_(340))
    assert float(svg.get("height")) < 480
    assert not svg.findall(".//{*}b")
