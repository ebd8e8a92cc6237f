"""Puts the model together from its file of weights, which `forward_pass.model` writes."""

import io
import json
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from lesson_code import Layer, Network, gelu

from .model import LanguageModel
from .offensive import WordFilter
from .tokenizer import Tokenizer
from .transformer import Block, Norm

FOLDER = Path(__file__).with_name("weights")
WEIGHTS, WORDS = "pythia-14m.bin", "offensive.json"
TABLES = ("embeddings", "W_out")
BLOCKS = 6

Arrays = Mapping[str, np.ndarray]


def language_model() -> LanguageModel:
    """Pythia-14M, a small published language model by EleutherAI, under the Apache 2.0 licence.

    `model.encode(text)` gives tokens, `model(tokens)` a row of logits for each, and
    `model.generate(text)` more text. It reads at most 1,024 tokens. Each call gives a model with
    blocks of its own, so you can change them freely.
    """
    return assemble(*_load())


def assemble(arrays: Arrays, tokenizer: Tokenizer, word_filter: WordFilter) -> LanguageModel:
    def norm(name: str) -> Norm:
        return Norm(arrays[f"{name}.W"].copy(), arrays[f"{name}.b"].copy())

    def layer(name: str) -> Layer:
        return Layer(arrays[f"{name}.W"], arrays[f"{name}.b"])

    def block(i: int) -> Block:
        query, key, value, mix = (layer(f"{i}.{n}") for n in ("query", "key", "value", "mix"))
        mlp = Network([Layer(arrays[f"{i}.up.W"], arrays[f"{i}.up.b"], gelu), layer(f"{i}.down")])
        return Block(
            norm(f"{i}.attention_norm"), query, key, value, mix, norm(f"{i}.mlp_norm"), mlp
        )

    blocks = [block(i) for i in range(BLOCKS)]
    embeddings, W_out = (arrays[name] for name in TABLES)
    return LanguageModel(tokenizer, embeddings, blocks, norm("norm"), W_out, word_filter)


@cache
def _load() -> tuple[Arrays, Tokenizer, WordFilter]:
    if not (FOLDER / WEIGHTS).exists():
        raise FileNotFoundError(
            "this copy of lesson_code was made without the language model's weights. "
            "Build or install the lesson again, with a connection or with MODEL_FOLDER set."
        )
    record = np.load(io.BytesIO(zlib.decompress((FOLDER / WEIGHTS).read_bytes())))
    arrays = {n: record[n].astype(np.float32) for n in record.dtype.names if n[-2:] in (".W", ".b")}
    arrays |= {name: _table(record, name) for name in TABLES}
    merges = zip(*record["merges"].tolist(), strict=True)
    tokenizer = Tokenizer(record["alphabet"].tobytes(), merges, len(arrays["W_out"]))
    return arrays, tokenizer, WordFilter(json.loads((FOLDER / WORDS).read_bytes()))


def _table(record: np.ndarray, name: str) -> np.ndarray:
    """Each number is its column's mean, plus a count of its row's steps: a byte and half a byte."""
    table: np.ndarray = record[f"{name}.high"].astype(np.float32)
    table *= 16
    table[:, ::2] += record[f"{name}.low"] >> 4
    table[:, 1::2] += record[f"{name}.low"] & 15
    table *= record[f"{name}.step"][:, None]
    table += record[f"{name}.mean"]
    table.flags.writeable = False  # every model shares it
    return table
