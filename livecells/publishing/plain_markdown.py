"""Rewrites a page's Markdown so that it reads well away from the site, as in Jupyter."""

import re
from collections.abc import Callable, Iterator

from livecells.authoring.blocks import Block, split_page

_ASIDE = re.compile(
    r"""(?P<indent>\ *)(?P<mark>!!!|\?\?\?|===)[+!]*\ +
    (?=\S)(?P<kind>[\w-]*)[^"]*(?:"(?P<title>.*)")?\s*""",
    re.VERBOSE,
)
_WRAPPER = re.compile(r"\s*(<div\b[^>]*\smarkdown\b[^>]*>|</div>)\s*")
# Code spans and formulas come first, so that what is inside them stays as it is.
_INLINE = re.compile(
    r"(`+).+?\1|(\$+)\S.*?\2|\]\((?P<address>[^\s)]+)|(?P<attributes>\{:? *[.#][A-Za-z][^}]*\})"
)


class PlainMarkdown:
    """Takes a page in order. Admonitions and tabs become a bold title over unindented text."""

    def __init__(self, absolute: Callable[[str], str]) -> None:
        self._absolute = absolute  # makes an address on the page into one that works anywhere
        self._open: list[tuple[int, list[str]]] = []  # each aside's margin, and its closing lines

    def whole(self, lines: list[str]) -> str:
        parts = (self.line(p) if isinstance(p, str) else self.fence(p) for p in split_page(lines))
        return "\n".join([line for part in parts for line in part] + self.leave_indent(""))

    def line(self, line: str) -> list[str]:
        line = line.expandtabs(4)
        if not line.strip() or _WRAPPER.fullmatch(line):
            return [""]
        closing = self._close(len(line) - len(line.lstrip(" ")))
        aside = _ASIDE.fullmatch(line)
        if not aside:
            return [*closing, _INLINE.sub(self._inline, line[self._margin :])]
        title = aside["title"] or aside["kind"].capitalize()
        opening, ending = ["", f"**{title}**", ""], [""]
        if aside["mark"] == "???":
            opening, ending = _fold_opening(title), _FOLD_ENDING
        self._open.append((len(aside["indent"]) + 4, ending))
        return closing + opening

    def fence(self, block: Block) -> list[str]:
        closing = self._close(len(block.indent))
        return closing + [line.expandtabs(4)[self._margin :] for line in block.raw]

    def leave_indent(self, indent: str) -> list[str]:
        """A cell breaks the list that it is in, whose later lines must not then read as code."""
        closing = self._close(len(indent))
        if not indent.strip() and len(indent) > self._margin:
            self._open.append((len(indent), [""]))
        return closing

    @property
    def _margin(self) -> int:
        return self._open[-1][0] if self._open else 0

    def _close(self, indent: int) -> list[str]:
        closing = []
        while indent < self._margin:
            closing += self._open.pop()[1]
        return closing

    def _inline(self, match: re.Match[str]) -> str:
        if match["address"]:
            return f"]({self._absolute(match['address'])}"
        return "" if match["attributes"] else match[0]


_FOLD_ENDING = ["", "</details>", ""]


def _fold_opening(title: str) -> list[str]:
    return ["", f"<details><summary>{title}</summary>", ""]


def folded(title: str, markdown: str) -> Iterator[str]:
    yield from (*_fold_opening(title), markdown, *_FOLD_ENDING)
