"""Finds where in the author's files a line of a page was written, for error messages."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from markdown import Markdown

from livecells.packing.files import name_in

# Either `--8<-- "name"`, or a line of a list of names between two `--8<--` lines.
_SNIPPET = re.compile(
    r"""\s*(?:-+8<-+\s+["'])?(?P<name>[^"':]+\.\w+)(?::(?P<part>[\w:,-]*))?["']?\s*"""
)


class PageError(Exception):
    """A fault at `index` among the lines of a page, as Markdown sees them."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


class Source:
    """Markdown sees a page after its front matter is cut and its snippets are put in."""

    def __init__(self, path: Path, project: Path, md: Markdown) -> None:
        self.path, self.project = path, project
        self.name = Path(name_in(project, path))
        bases = (getattr(step, "base_path", []) for step in md.preprocessors)  # pymdownx.snippets
        self.snippet_folders = [Path(folder) for base in bases for folder in base]

    def locate(self, index: int, lines: Sequence[str]) -> str:
        """`file:line` for `lines[index]`, found by lining them up with what was written."""
        written = list(self._written(self.path, "", ()))
        texts = [_gist(text) for _, _, text in written]
        matcher = SequenceMatcher(None, [_gist(line) for line in lines], texts, autojunk=False)
        for _, first, last, start, end in matcher.get_opcodes():
            if first <= index < last and start < end:
                path, number, _ = written[min(start + index - first, end - 1)]
                return f"{name_in(self.project, path)}:{number}"
        return self.name.as_posix()  # another plugin made this line

    def _written(
        self, path: Path, part: str, parents: tuple[Path, ...]
    ) -> Iterator[tuple[Path, int, str]]:
        if path in parents or not path.is_file():
            return
        in_list = False
        for number, line in _part_of(path.read_text("utf-8-sig").split("\n"), part):
            yield path, number, line
            in_list ^= bool(re.fullmatch("-+8<-+", line.strip()))
            if (in_list or "8<" in line) and (snippet := _SNIPPET.fullmatch(line)):
                for folder in self.snippet_folders:
                    file = folder / snippet["name"]
                    yield from self._written(file, snippet["part"] or "", (*parents, path))


def _part_of(lines: list[str], part: str) -> list[tuple[int, str]]:
    """The numbered lines of a named section, or of a range such as `3:8`, or else all of them."""
    first, last = 1, len(lines)
    if span := re.fullmatch(r"(\d*)(?::(\d*))?", part):
        first, last = int(span[1] or first), int(span[2] or last)
    for number, line in enumerate(lines, 1):
        if mark := re.search(rf"8<-+\s+\[\s*(start|end)\s*:\s*{part}\s*\]", line):
            first, last = (number + 1, last) if mark[1] == "start" else (first, number - 1)
    return list(enumerate(lines, 1))[max(first - 1, 0) : last]


def _gist(line: str) -> str:
    return "".join(line.replace("\ufeff", "").split())
