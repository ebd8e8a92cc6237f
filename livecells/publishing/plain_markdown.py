"""Rewrites a page's Markdown so that it reads well away from the site, as in Jupyter."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from mkdocs.structure.files import File, Files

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


class Links:
    """Turns the addresses on one page into ones that work from anywhere."""

    def __init__(self, page: File, files: Files, site_url: str | None) -> None:
        self._page = page
        self._files = files
        self._site_url = site_url
        self.here = self._url(page)

    def absolute(self, address: str) -> str:
        path, mark, anchor = address.partition("#")
        source = posixpath.join(posixpath.dirname(self._page.src_uri), unquote(path))
        file = self._files.get_file_from_path(posixpath.normpath(source)) if path else self._page
        return self._url(file) + mark + anchor if file else address

    def _url(self, file: File) -> str:
        if not self._site_url:
            return file.url_relative_to(self._page)
        return self._site_url + file.url.removeprefix("./")


class PlainMarkdown:
    """Takes a page in order. Admonitions and tabs become a bold title over unindented text."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self._open: list[tuple[int, list[str]]] = []  # each aside's margin, and its closing lines

    def whole(self, lines: list[str]) -> str:
        parts = (self.line(p) if isinstance(p, str) else self.fence(p) for p in split_page(lines))
        return "\n".join([line for part in parts for line in part] + self.leave_indent(""))

    def line(self, line: str) -> list[str]:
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
        return self._close(len(block.indent)) + [line[self._margin :] for line in block.raw]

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
            return f"]({self._links.absolute(match['address'])}"
        return "" if match["attributes"] else match[0]


_FOLD_ENDING = ["", "</details>", ""]


def _fold_opening(title: str) -> list[str]:
    return ["", f"<details><summary>{title}</summary>", ""]


def folded(title: str, markdown: str) -> Iterator[str]:
    yield from (*_fold_opening(title), markdown, *_FOLD_ENDING)
