"""Fits the model's 28 MB into 16, with every probability close to the original's.

Only the two big tables are rounded. Plain 8-bit rounding moves some probabilities by over 0.03.
"""

import io
import json
import zlib
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from lesson_code.language.loading import BLOCKS, TABLES, assemble
from lesson_code.language.offensive import WordFilter
from lesson_code.language.tokenizer import Tokenizer
from lesson_code.language.transformer import HEADS

Arrays = dict[str, np.ndarray]

_PARTS = {
    "attention_norm": "input_layernorm",
    "mix": "attention.dense",
    "mlp_norm": "post_attention_layernorm",
    "up": "mlp.dense_h_to_4h",
    "down": "mlp.dense_4h_to_h",
}
# Steps of rounding in one standard deviation, for the rarest tokens.
_FINENESS = {"embeddings": 87, "W_out": 35}
# A token's number tells how common it is. The commonest get steps this many times as fine.
_FINEST, _SPACES_FROM = 3, 50_254
_SAMPLES, _SAMPLE_TOKENS = 24, 48


def pack(weights: Path, tokenizer: Path) -> bytes:
    arrays, vocabulary = _renamed(load_file(weights)), _vocabulary(tokenizer)
    fields = vocabulary | {name: a for name, a in arrays.items() if name not in TABLES}
    for name, readers in _readers(arrays, vocabulary).items():
        parts = _rounded(arrays[name].astype(float), readers.astype(float), _FINENESS[name])
        fields |= {f"{name}.{part}": array for part, array in parts.items()}
    kinds = [(name, array.dtype, array.shape) for name, array in fields.items()]
    np.save(file := io.BytesIO(), np.array(tuple(fields.values()), kinds))
    # Weights never repeat, and looking for repeats makes the file larger.
    packer = zlib.compressobj(memLevel=9, strategy=zlib.Z_RLE)
    return packer.compress(file.getvalue()) + packer.flush()


def _renamed(theirs: Arrays) -> Arrays:
    ours = {"embeddings": theirs["gpt_neox.embed_in.weight"], "W_out": theirs["embed_out.weight"]}
    for letter, word in (("W", "weight"), ("b", "bias")):
        ours[f"norm.{letter}"] = theirs[f"gpt_neox.final_layer_norm.{word}"]
        for i in range(BLOCKS):
            block = f"gpt_neox.layers.{i}"
            ours |= {f"{i}.{n}.{letter}": theirs[f"{block}.{p}.{word}"] for n, p in _PARTS.items()}
            # One matrix holds the first head's queries, keys and values, then the next head's.
            rows = np.split(theirs[f"{block}.attention.query_key_value.{word}"], 3 * HEADS)
            for k, name in enumerate(("query", "key", "value")):
                ours[f"{i}.{name}.{letter}"] = np.concatenate(rows[k::3])
    return ours


def _vocabulary(path: Path) -> Arrays:
    """The file spells each byte as a printable character. Tokens come in order of merging."""
    theirs = json.loads(path.read_bytes())["model"]
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    byte_of = {chr(byte): byte for byte in printable}
    byte_of |= {chr(256 + i): b for i, b in enumerate(sorted({*range(256)} - {*printable}))}
    number = theirs["vocab"]
    alphabet = [byte_of[name] for name in sorted(number, key=number.get) if len(name) == 1]
    merges = [[number[name] for name in merge.split(" ")] for merge in theirs["merges"]]
    return {"alphabet": np.array(alphabet, np.uint8), "merges": np.array(merges, np.uint16).T}


def _readers(arrays: Arrays, vocabulary: Arrays) -> Arrays:
    """For each table, typical vectors that its rows get multiplied by."""
    merges = zip(*vocabulary["merges"].tolist(), strict=True)
    tokenizer = Tokenizer(vocabulary["alphabet"].tobytes(), merges, len(arrays["W_out"]))
    exact = {name: array.astype(np.float32) for name, array in arrays.items()}
    model = assemble(exact, tokenizer, WordFilter([]))
    texts = ("".join(model.generate("", _SAMPLE_TOKENS, 1, seed)) for seed in range(_SAMPLES))
    attention = np.vstack([exact[f"0.{name}.W"] for name in ("query", "key", "value")])
    # An embedding is read by the first attention and the first MLP, and is also passed on whole.
    first = [attention * exact["0.attention_norm.W"], exact["0.up.W"] * exact["0.mlp_norm.W"]]
    first.append(np.eye(attention.shape[1]))
    return {
        "embeddings": np.vstack([rows / np.linalg.norm(rows) for rows in first]),
        "W_out": np.vstack([model.norm(model.read(text).steps[-1].X) for text in texts]),
    }


def _rounded(table: np.ndarray, readers: np.ndarray, fineness: float) -> Arrays:
    """Round a column at a time. Later columns make up for each error, as `readers` would see it."""
    mean = table.mean(axis=0).astype(np.float32)
    commonness = np.minimum((len(table) / np.arange(1, len(table) + 1)) ** 0.33, _FINEST)
    commonness[_SPACES_FROM:] = _FINEST  # runs of spaces are common, but were numbered last
    step = ((table - mean).std() / fineness / commonness).astype(np.float16)
    columns = np.ascontiguousarray(((table - mean) / step[:, None]).T)
    products = readers.T @ readers
    products += np.eye(len(products)) * products.diagonal().mean() * 0.003
    factor = np.linalg.cholesky(np.linalg.inv(products))
    errors = np.zeros_like(columns)
    for j in range(len(columns)):
        wanted = columns[j] - factor[j, :j] @ errors[:j]
        columns[j] = wanted.round().clip(-2048, 2047)
        errors[j] = (wanted - columns[j]) / factor[j, j]
    high, low = np.divmod(columns.T.astype(np.int16), 16)
    halves = (low[:, ::2] * 16 + low[:, 1::2]).astype(np.uint8)
    return {"high": high.astype(np.int8), "low": halves, "step": step, "mean": mean}
