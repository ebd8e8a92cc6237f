"""Finds where in the author's files a line of a page was written, for error messages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

# Either `--8<-- "name"`, or a line of a list of names between two `--8<--` lines.
_SNIPPET = re.compile(r"""\s*(?:-+8<-+\s+["'])?(?P<name>[^"':]+\.\w+)(?::[\w:,-]*)?["']?\s*""")


class PageError(Exception):
    """A fault at `index` among the lines of a page, as Markdown sees them."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


@dataclass
class Source:
    """Markdown sees a page after its front matter is cut and its snippets are put in."""

    path: Path
    project: Path
    snippet_folders: Sequence[Path] = ()

    def locate(self, index: int, lines: Sequence[str]) -> str:
        """`file:line` for `lines[index]`, found by lining them up with what was written."""
        written = list(self._written(self.path, ()))
        texts = [_gist(text) for _, _, text in written]
        matcher = SequenceMatcher(None, [_gist(line) for line in lines], texts, autojunk=False)
        for seen, start, size in matcher.get_matching_blocks():
            if seen <= index < seen + size:
                path, number, _ = written[start + index - seen]
                return f"{name_in(self.project, path)}:{number}"
        return name_in(self.project, self.path)  # another plugin made this line

    def _written(self, path: Path, parents: tuple[Path, ...]) -> Iterator[tuple[Path, int, str]]:
        if path in parents or not path.is_file():
            return
        in_list = False
        for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
            yield path, number, line
            in_list ^= bool(re.fullmatch("-+8<-+", line.strip()))
            if (in_list or "8<" in line) and (snippet := _SNIPPET.fullmatch(line)):
                for folder in self.snippet_folders:
                    yield from self._written(folder / snippet["name"], (*parents, path))


def _gist(line: str) -> str:
    return "".join(line.replace("\ufeff", "").split())


def name_in(project: Path, path: Path) -> str:
    return (path.relative_to(project) if path.is_relative_to(project) else path).as_posix()
