"""Finds where in the author's files a piece of a page was written, for error messages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

_SNIPPET = re.compile(
    r"""^[ \t>]*(?:-+8<-+[ \t]+["'])?([^\s"':]+\.\w+)\S*["']?\s*$""", re.MULTILINE
)


class PageError(Exception):
    """A fault in a page. It lies `offset` lines below the `nth` line that holds `anchor`."""

    def __init__(self, message: str, anchor: str, offset: int = 0, nth: int = 0) -> None:
        super().__init__(message)
        self.anchor = anchor
        self.offset = offset
        self.nth = nth


@dataclass
class Source:
    """Markdown sees a page after its front matter is cut and its snippets are put in."""

    path: Path
    project: Path
    snippet_folders: Sequence[Path] = ()

    def locate(self, error: PageError) -> str:
        whole_line = error.anchor.startswith(("```", "~~~"))
        places = [
            (path, number)
            for path, text in self._files(self.path, set())
            for number, line in enumerate(text.split("\n"), 1)
            if (line.strip(" \t>") == error.anchor if whole_line else error.anchor in line)
        ]
        if not places:
            return name_in(self.project, self.path)
        path, number = places[min(error.nth, len(places) - 1)]
        return f"{name_in(self.project, path)}:{number + error.offset}"

    def _files(self, path: Path, seen: set[Path]) -> Iterator[tuple[Path, str]]:
        if path in seen or not path.is_file():
            return
        seen.add(path)
        text = path.read_text("utf-8-sig")
        yield path, text
        for name in _SNIPPET.findall(text) if "8<" in text else ():
            for folder in self.snippet_folders:
                yield from self._files(folder / name, seen)


def name_in(project: Path, path: Path) -> str:
    return (path.relative_to(project) if path.is_relative_to(project) else path).as_posix()
