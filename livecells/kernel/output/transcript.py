"""What a run has shown so far, cut to the output limits, as a list of HTML blocks."""

from itertools import groupby
from operator import itemgetter

from livecells.kernel.markup import note, terminal_text

MAX_LINES = 10_000
MAX_CHARACTERS = 250_000
MAX_PICTURES = 100
MAX_PICTURE_CHARACTERS = 20_000_000

# Room kept for the end of a long output.
_END_LINES = 200
_END_CHARACTERS = 20_000
# Text is sealed into blocks of about this many lines, so an update resends only the last one.
_BLOCK_LINES = 100
# A block that changes stream more often than this loses its colours, or the page would stall.
_BLOCK_SPANS = 2_000

HTML = "html"
Piece = tuple[str, str]  # a stream's name, or HTML; and the content


class Transcript:
    def __init__(self) -> None:
        self._sealed: list[str] = []
        self._open: list[Piece] = []
        self._lines_left = MAX_LINES
        self._characters_left = MAX_CHARACTERS
        self._dropped = 0
        self._pictures = 0
        self._picture_characters = 0
        self._pictures_dropped = 0
        self._at_line_start = False

    def extend(self, pieces: list[Piece]) -> None:
        for kind, group in groupby(pieces, itemgetter(0)):
            contents = [content for _, content in group]
            if kind == HTML:
                for html in contents:
                    self._add_picture(html)
            elif text := "".join(contents):
                self._add_text(kind, text)
        self._seal()
        self._trim()

    def blocks(self) -> list[str]:
        blocks = [*self._sealed]
        if self._dropped:
            blocks.append(
                note(
                    f"{self._dropped:,} characters are left out here. Output is cut at "
                    f"{MAX_LINES:,} lines or {MAX_CHARACTERS:,} characters."
                )
            )
        blocks += _render(self._open)
        if self._pictures_dropped:
            blocks.append(
                note(
                    f"Pictures left out: {self._pictures_dropped:,}. A run shows at most "
                    f"{MAX_PICTURES}, of {MAX_PICTURE_CHARACTERS // 10**6} MB in all."
                )
            )
        return blocks

    def _add_picture(self, html: str) -> None:
        size = self._picture_characters + len(html)
        if self._pictures == MAX_PICTURES or size > MAX_PICTURE_CHARACTERS:
            self._pictures_dropped += 1
            return
        self._pictures += 1
        self._picture_characters = size
        self._open.append((HTML, html))

    def _add_text(self, stream: str, text: str) -> None:
        if self._at_line_start:
            text = "\r" + text
        self._at_line_start = text.endswith("\r")
        if "\r" in text:
            lines = [line.rstrip("\r") for line in text.split("\n")]
            if "\r" in lines[0]:
                self._erase_line()
            text = "\n".join(line.rpartition("\r")[2] for line in lines)
        if self._open and self._open[-1][0] == stream:
            text = self._open.pop()[1] + text
        self._open.append((stream, text))

    def _erase_line(self) -> None:
        while self._open and self._open[-1][0] != HTML:
            stream, text = self._open.pop()
            if "\n" in text:
                self._open.append((stream, text[: text.rindex("\n") + 1]))
                return

    def _seal(self) -> None:
        """Move finished lines into blocks that never change, while the start has room."""
        lines, characters = _measure(self._open)
        overflowing = characters > self._characters_left
        if self._dropped or (lines < _BLOCK_LINES and not overflowing):
            return
        count = _reach(self._open, min(lines, self._lines_left - _END_LINES))
        if overflowing and lines <= self._lines_left - _END_LINES:
            count = characters
        start, self._open = _split(self._open, min(count, self._characters_left - _END_CHARACTERS))
        self._sealed += _render(start)
        lines, characters = _measure(start)
        self._lines_left -= lines
        self._characters_left -= characters

    def _trim(self) -> None:
        """Drop the oldest text after the sealed start, until the rest fits."""
        lines, characters = _measure(self._open)
        excess = max(
            characters - self._characters_left, _reach(self._open, lines - self._lines_left)
        )
        if excess > 0:
            dropped, rest = _split(self._open, excess)
            self._open = [piece for piece in dropped if piece[0] == HTML] + rest
            self._dropped += excess


def _measure(pieces: list[Piece]) -> tuple[int, int]:
    texts = [content for kind, content in pieces if kind != HTML]
    return sum(text.count("\n") for text in texts), sum(map(len, texts))


def _reach(pieces: list[Piece], lines: int) -> int:
    """How many characters the first `lines` whole lines take."""
    if lines <= 0:
        return 0
    text = "".join(content for kind, content in pieces if kind != HTML)
    # Count from the nearer end: a huge output must not become a list of all its lines.
    after = text.count("\n") - lines
    if after < lines:
        return len(text.rsplit("\n", after + 1)[0]) + 1
    return len(text) - len(text.split("\n", lines)[-1])


def _split(pieces: list[Piece], characters: int) -> tuple[list[Piece], list[Piece]]:
    for index, (kind, content) in enumerate(pieces):
        if characters <= 0:
            return pieces[:index], pieces[index:]
        if kind != HTML:
            if characters < len(content):
                before, after = (kind, content[:characters]), (kind, content[characters:])
                return [*pieces[:index], before], [after, *pieces[index + 1 :]]
            characters -= len(content)
    return pieces, []


def _render(pieces: list[Piece]) -> list[str]:
    blocks = []
    for is_html, group in groupby(pieces, lambda piece: piece[0] == HTML):
        if is_html:
            blocks += [content for _, content in group]
            continue
        texts = list(group)
        if len(texts) > _BLOCK_SPANS:
            texts = [("stdout", "".join(text for _, text in texts))]
        spans = (f'<span class="lc-{kind}">{terminal_text(text)}</span>' for kind, text in texts)
        blocks.append(f'<pre class="lc-text">{"".join(spans)}</pre>')
    return blocks
