"""Our tokenizer and model, beside the published ones in `transformers`."""

import inspect
import json
import random
import textwrap
import unicodedata
from pydoc_data.topics import topics

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from forward_pass.model.fetching import REPOSITORY, REVISION
from lesson_code import language_model, softmax

pytestmark = pytest.mark.usefixtures("needs_model")

PROSE = " ".join(topics.values())
CODE = inspect.getsource(textwrap) + inspect.getsource(json.decoder)
SCRAPS = ["'s", "'ll", "'T", "’s", "\r\n", "\t", "\n\n", "<|endoftext|>", "<|padding|>", "e\u0301"]
SCRAPS += [
    "👩‍👩‍👧",
    "🇬🇧",
    "中文",
    "한글",
    "١٢٣",
    "½²",
    "\xa0",
    "\x85",
    "\x1c",
    "\u2028",
    "\u3000",
    "_",
]
# Which later characters are letters, or combine, depends on each library's version of Unicode.
CHARACTERS = [
    c
    for c in map(chr, range(0x10000))
    if unicodedata.ucd_3_2_0.category(c) not in ("Cn", "Cs", "Co")
]


def excerpt(dice, length):
    source = dice.choice([PROSE, CODE])
    start = dice.randrange(len(source) - length)
    return source[start : start + length]


def random_text(dice):
    makers = [
        lambda: excerpt(dice, dice.randrange(1, 40)),
        lambda: " " * dice.randrange(1, 60),
        lambda: dice.choice(SCRAPS),
        lambda: "".join(dice.choices(CHARACTERS[: dice.choice([128, 2000, None])], k=3)),
    ]
    return "".join(dice.choice(makers)() for _ in range(dice.randrange(12)))


def test_tokens_are_the_published_tokenizers():
    theirs, ours = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION), language_model()
    dice = random.Random(0)
    for text in (random_text(dice) for _ in range(3000)):
        tokens = theirs.encode(text)
        assert ours.encode(text) == tokens, ascii(text)
        assert ours.decode(tokens) == theirs.decode(tokens, clean_up_tokenization_spaces=False)


@torch.no_grad()
def test_every_probability_is_within_two_hundredths():
    theirs = AutoModelForCausalLM.from_pretrained(
        REPOSITORY, revision=REVISION, dtype=torch.float32
    )
    ours, dice = language_model(), random.Random(1)
    prompts = [excerpt(dice, 90) for _ in range(25)] + [excerpt(dice, 900)]
    prompts += ["My grandmother keeps bees, and", "Il était une fois", "🦊 3 + 4 =", "a"]
    for tokens in map(ours.encode, prompts):
        wanted = theirs(torch.tensor([tokens])).logits[0].softmax(-1).numpy()
        assert np.abs(softmax(ours(tokens)) - wanted).max() < 0.02, ours.decode(tokens)
