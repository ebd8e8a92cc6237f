"""The Markdown extension: runs a page's fences, and puts their HTML in their place."""

import re
from collections.abc import Callable, Iterator
from threading import Lock

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.util import ETX, STX

from livecells.authoring.blocks import split_page
from livecells.authoring.computed import Values
from livecells.authoring.page import Pages
from livecells.authoring.source import PageError, Source
from livecells.execution.runner import Runner
from livecells.packing.reporting import BuildError, log

# Markdown strips its own marks as it makes white space regular, so these stand in for them.
_MARKS, _STAND_INS = STX + ETX, "\ufdd0\ufdd1"
_ONE_AT_A_TIME = Lock()  # a site generator may convert pages in threads


class LiveCells(Extension):
    """`place` says which page is being converted. With no source, it is an excerpt of one."""

    def __init__(self, place: Callable[[Markdown], tuple[Pages, Source | None]]) -> None:
        super().__init__()
        self.place = place

    def extendMarkdown(self, md: Markdown) -> None:
        slots = _Slots(md)
        # After snippets are put in (32), and before tabs become spaces (30).
        md.preprocessors.register(_Fences(md, self, slots), "livecells", 31.5)
        md.preprocessors.register(_RestoreMarks(md), "livecells-marks", 29.95)
        md.postprocessors.register(slots, "livecells", 0)


class _Slots(Postprocessor):
    """Marks the page's two ends, for `publishing` to fill once the site is built."""

    before = after = ""

    def run(self, text: str) -> str:
        return self.before + text + self.after


class _Fences(Preprocessor):
    def __init__(self, md: Markdown, extension: LiveCells, slots: _Slots) -> None:
        super().__init__(md)
        self._extension, self._slots = extension, slots

    def run(self, lines: list[str]) -> list[str]:
        lines = re.split(r"\r\n?|\n", "\n".join(lines))
        with _ONE_AT_A_TIME:
            pages, source = self._extension.place(self.md)
            runner = pages.project.runner
            before = runner.jobs_run
            try:
                if source is None:
                    return list(_excerpt(lines, runner))
                page = pages.read(source.name, lines)
            except PageError as error:
                where = source.locate(error.index, lines) if source else "an excerpt"
                raise BuildError(f"{where}: {error}") from None
        if runner.jobs_run > before:
            log.info("Ran the code in %s", source.name.as_posix())
        self._slots.before = "<template data-lc-top></template>" * page.has_cells
        self._slots.after = f'<template data-lc-page="{page.key}"></template>'
        hide = str.maketrans(_MARKS, _STAND_INS)
        return page.markdown(lambda html: self.md.htmlStash.store(html).translate(hide))


class _RestoreMarks(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return "\n".join(lines).translate(str.maketrans(_STAND_INS, _MARKS)).split("\n")


def _excerpt(lines: list[str], runner: Runner) -> Iterator[str]:
    """Work is saved under one address, so elsewhere a cell is only code, and a question words."""
    parts = list(split_page(lines))
    values = Values(parts, runner)
    for part in values.fill_parts(parts):
        if isinstance(part, str):
            yield part
        elif part.kind in ("plain", "pycon"):
            yield from part.raw
        elif part.kind not in ("values", "demo"):
            text = part.text if part.kind == "question" else f"````python\n{part.text}\n````"
            yield from (part.indent + x for x in ["", *values.fill_markdown(text.split("\n")), ""])
