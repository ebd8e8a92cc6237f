"""Text into tokens and back, by byte-pair encoding."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from operator import index

END = 0  # the token that parts one document from the next
_SPECIAL = ["<|endoftext|>", "<|padding|>"]
_SPACES = [" " * n for n in range(24, 1, -1)]
# This reads a text in which each character outside ASCII is replaced by one of its kind.
_WORD = re.compile(
    r"'(?:[stmd]|re|ve|ll)| ?[a-zA-Z]+| ?\d+| ?[^\sa-zA-Z\d]+|\s+(?!\S)|\s+", re.ASCII
)


class Tokenizer:
    """Starts from single bytes. Each of `merges` joins two tokens into the next new one."""

    def __init__(self, alphabet: bytes, merges: Iterable[tuple[int, int]], size: int) -> None:
        self.pieces = [name.encode() for name in _SPECIAL] + [bytes([byte]) for byte in alphabet]
        self._of_byte = {byte: len(_SPECIAL) + i for i, byte in enumerate(alphabet)}
        self._joined: dict[tuple[int, int], int] = {}
        for left, right in merges:
            self._joined[left, right] = len(self.pieces)
            self.pieces.append(self.pieces[left] + self.pieces[right])
        self._of_spaces = {spaces: len(self.pieces) + i for i, spaces in enumerate(_SPACES)}
        self.pieces += [spaces.encode() for spaces in _SPACES]
        self.pieces += [b""] * (size - len(self.pieces))  # the model has a few unused rows

    def encode(self, text: str) -> list[int]:
        """The numbers of the text's tokens."""
        if not isinstance(text, str):
            raise TypeError(f"encode takes one string, not {type(text).__name__}")
        tokens = []
        for part in re.split(r"(<\|endoftext\|>|<\|padding\|>| {2,24})", text):
            if part in _SPECIAL:
                tokens.append(_SPECIAL.index(part))
            elif part in self._of_spaces:
                tokens.append(self._of_spaces[part])
            else:
                for word in _words(unicodedata.normalize("NFC", part)):
                    tokens += self._merge(word.encode(errors="replace"))
        return tokens

    def decode(self, tokens: int | Iterable[int]) -> str:
        """The text of these tokens. Part of a character reads as �."""
        return b"".join(self.pieces[t] for t in self.checked(tokens)).decode(errors="replace")

    def checked(self, tokens: int | Iterable[int]) -> list[int]:
        """A list of tokens' numbers, or an error that says why these aren't."""
        if isinstance(tokens, str):
            raise TypeError("this takes tokens' numbers, not text: use model.encode(text)")
        try:
            numbers = [index(t) for t in (tokens if isinstance(tokens, Iterable) else [tokens])]
        except TypeError:
            raise TypeError("tokens must be one flat list of whole numbers") from None
        for number in numbers:
            if not 0 <= number < len(self.pieces):
                raise ValueError(
                    f"tokens run from 0 to {len(self.pieces) - 1}, so {number} isn't one"
                )
        return numbers

    def _merge(self, word: bytes) -> list[int]:
        """Join neighbours, always taking the pair that was learnt first, until none is known."""
        tokens = [self._of_byte[byte] for byte in word]
        while known := self._joined.keys() & pairwise(tokens):
            pair = min(known, key=self._joined.__getitem__)
            merged: list[int] = []
            for token in tokens:
                if merged and (merged[-1], token) == pair:
                    merged[-1] = self._joined[pair]
                else:
                    merged.append(token)
            tokens = merged
        return tokens


def _words(text: str) -> Iterator[str]:
    """Runs of letters, of digits and of marks, each with the space before it."""
    for word in _WORD.finditer("".join(map(_kind, text))):
        yield text[word.start() : word.end()]


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    if character.isascii():
        return character
    if character.isspace():
        return "\n"
    return {"L": "a", "N": "0"}.get(unicodedata.category(character)[0], "#")
