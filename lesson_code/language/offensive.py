"""Finds the words that the lesson never shows."""

import re
from collections.abc import Iterable

_LETTERS = re.compile(r"[^\W\d_]+|\d+|[^\w\s\-]")
_ENDINGS = ("s", "ed", "ing")


class WordFilter:
    """Knows words and phrases in any case or spacing, and with a common ending."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {tuple(_LETTERS.findall(phrase.casefold())) for phrase in phrases}
        self._phrases |= {(*p[:-1], p[-1] + ending) for p in self._phrases for ending in _ENDINGS}
        self._openings = {phrase[:n] for phrase in self._phrases for n in range(1, len(phrase) + 1)}

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where each one starts and ends. Only whole words count, so "class" is fine."""
        words, found = list(_LETTERS.finditer(text)), []
        for i, first in enumerate(words):
            phrase: tuple[str, ...] = ()
            for last in (words[j] for j in range(i, len(words))):
                phrase += (last[0].casefold(),)
                if phrase not in self._openings:
                    break
                if phrase in self._phrases:
                    found.append((first.start(), last.end()))
        return found

    def mask(self, text: str) -> str:
        """The text, with dots in place of each one."""
        for start, end in self.spans(text):
            text = text[:start] + "•" * (end - start) + text[end:]
        return text
