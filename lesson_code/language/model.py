"""A language model: tokens in, and a logit for every token that could come next."""

from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from lesson_code import softmax

from .offensive import WordFilter
from .tokenizer import END, Tokenizer
from .transformer import Block, BlockStep, Norm

MAX_TOKENS = 1024
_CONTEXT = 40  # tokens: more than the longest phrase that the filter knows


class Guess(NamedTuple):
    """A token that might come next, and its probability."""

    text: str
    p: float
    token: int

    def __repr__(self) -> str:
        return f"{self.text!r} {self.p:.0%}"


@dataclass(repr=False)
class LanguageModel:
    """Embeddings, a stack of blocks, and a last layer with one row for each token."""

    tokenizer: Tokenizer
    embeddings: np.ndarray
    blocks: list[Block]
    norm: Norm
    W_out: np.ndarray
    word_filter: WordFilter

    def encode(self, text: str) -> list[int]:
        """The numbers of the text's tokens."""
        return self.tokenizer.encode(text)

    def decode(self, tokens: int | Iterable[int]) -> str:
        """The text of these tokens."""
        return self.tokenizer.decode(tokens)

    def __call__(self, tokens: Iterable[int]) -> np.ndarray:
        """A row of logits for each token, for what follows it. Nothing here is filtered."""
        return np.asarray(self.norm(self.trace(tokens)[-1].X) @ self.W_out.T)

    def trace(self, tokens: Iterable[int], past: Sequence[BlockStep] = ()) -> list[BlockStep]:
        """Run the blocks, and keep what each worked out. `past` is the trace of earlier tokens."""
        numbers = self.tokenizer.checked(tokens)
        if not 0 < len(numbers) <= MAX_TOKENS:
            raise ValueError(f"the model reads 1 to {MAX_TOKENS:,} tokens, not {len(numbers):,}")
        X, steps = self.embeddings[numbers], []
        for i, block in enumerate(self.blocks):
            steps.append(block.step(X, past[i] if past else None))
            X = steps[-1].X
        return steps

    def read(self, text: str) -> "Reading":
        """One forward pass over a text. An empty one is the start of a new document."""
        tokens = self.encode(text) or [END]
        return Reading(self, text, tokens, self.trace(tokens))

    def likeliest(self, logits: np.ndarray, n: int = 5, after: Sequence[int] = ()) -> list[Guess]:
        """The likeliest tokens by one row of logits, leaving out offensive words."""
        if np.shape(logits) != (len(self.W_out),):
            raise ValueError(f"this takes one row of logits, not shape {np.shape(logits)}")
        p = softmax(logits)
        return [Guess(self.decode(t), float(p[t]), t) for t in islice(self.ranked(p, after), n)]

    def ranked(self, scores: np.ndarray, after: Sequence[int] = ()) -> Iterator[int]:
        """Tokens from the highest score down, leaving out offensive words."""
        left = np.array(scores, dtype=float)
        while left[token := int(left.argmax())] > -np.inf:
            left[token] = -np.inf
            if self._may_follow(after, token):
                yield token

    def generate(
        self, text: str, n: int = 40, temperature: float = 0.7, seed: int | None = None
    ) -> Iterator[str]:
        """Draw up to `n` more tokens, one pass each, and give each one's text as it comes."""
        tokens = self.encode(text) or [END]
        if len(tokens) + n > MAX_TOKENS:
            raise ValueError(f"{len(tokens):,} tokens and {n:,} more is over {MAX_TOKENS:,} in all")
        dice, characters = Random(seed), getincrementaldecoder("utf-8")("replace")
        steps: list[BlockStep] = []
        for _ in range(n):
            steps = self.trace(tokens[-1:] if steps else tokens, steps)
            logits = self.next_logits(steps)
            while not self._may_follow(tokens, token := _draw(softmax(logits, temperature), dice)):
                logits[token] = -np.inf
            if token == END:
                return
            tokens.append(token)
            yield characters.decode(self.tokenizer.pieces[token])  # a character may take several

    def next_logits(self, steps: Sequence[BlockStep]) -> np.ndarray:
        """The logits for what follows the last token of a trace."""
        return np.asarray(self.W_out @ self.norm(steps[-1].X[-1]))

    def _may_follow(self, tokens: Sequence[int], token: int) -> bool:
        before = list(tokens[-_CONTEXT:])
        joined, alone = self.decode([*before, token]), self.decode(token)
        end_before = len(self.decode(before).rstrip("�"))
        completes = any(end > end_before for _, end in self.word_filter.spans(joined))
        return bool(alone) and not completes and not self.word_filter.spans(alone)

    def __repr__(self) -> str:
        return f"LanguageModel({len(self.blocks)} blocks, {len(self.W_out):,} tokens)"


@dataclass(repr=False)
class Reading:
    """What a model made of one text, ready to be drawn."""

    model: LanguageModel
    text: str
    tokens: list[int]
    steps: list[BlockStep]

    @cached_property
    def logits(self) -> np.ndarray:
        """One for each token that could come next."""
        return self.model.next_logits(self.steps)

    def __repr__(self) -> str:
        guesses = self.model.likeliest(self.logits, 3, self.tokens)
        return f"Reading({len(self.tokens)} tokens, then {guesses})"


def _draw(p: np.ndarray, dice: Random) -> int:
    totals = np.cumsum(p, dtype=float)
    return int(np.searchsorted(totals, dice.random() * totals[-1], side="right"))
