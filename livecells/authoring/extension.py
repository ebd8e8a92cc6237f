"""The Markdown extension: runs a page's fences, and puts their HTML in their place."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from mkdocs.exceptions import PluginError

from livecells.authoring.blocks import CELL_KINDS, Block, split_page
from livecells.authoring.cell_html import Fragment, render_cell
from livecells.authoring.cells import Cells
from livecells.authoring.computed import Parts, Values, run_doctests
from livecells.authoring.questions.html import Inline, render_question
from livecells.authoring.source import PageError, Source, name_in
from livecells.execution.runner import Runner
from livecells.packing.reporting import log

# After snippets are put in and white space is made regular, but before other fences are read.
_PRIORITY = 28


@dataclass
class LivePage:
    source: Source
    blocks: list[Block] = field(default_factory=list)
    content: tuple[Parts, Values] | None = None

    @property
    def has_cells(self) -> bool:
        return any(block.kind in CELL_KINDS for block in self.blocks)

    @property
    def is_live(self) -> bool:
        return self.has_cells or bool(self.tasks)

    @property
    def tasks(self) -> list[str]:
        """The ids of what counts towards the reader's progress."""
        return [block.id for block in self.blocks if block.kind in ("exercise", "question")]


class LiveCells(Extension):
    """Set `page` before converting each page."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner = runner
        self.page: LivePage | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Fences(md, self), "livecells", _PRIORITY)


class _Fences(Preprocessor):
    def __init__(self, md: Markdown, extension: LiveCells) -> None:
        super().__init__(md)
        self._extension = extension

    def run(self, lines: list[str]) -> list[str]:
        page = self._extension.page
        if page is None:
            return lines
        runner = self._extension.runner
        before = runner.jobs_run
        try:
            converted = list(self._convert(lines, page, runner))
        except PageError as error:
            raise PluginError(f"{page.source.locate(error.index, lines)}: {error}") from None
        if runner.jobs_run > before:
            log.info("Ran the code in %s", name_in(page.source.project, page.source.path))
        return converted

    def _convert(self, lines: list[str], page: LivePage, runner: Runner) -> Iterator[str]:
        parts = list(split_page(lines))
        page.blocks += [part for part in parts if isinstance(part, Block)]
        values, cells = Values(parts, runner), Cells(runner)
        page.content = parts, values
        run_doctests(parts, runner)
        for part in parts:
            if isinstance(part, str):
                yield values.fill(part)
            elif part.kind in CELL_KINDS:
                reply = cells.run(part)
                check = cells.prove(part) if part.kind == "exercise" else None
                yield from self._place(render_cell(part, reply, check), part.indent, values)
            elif part.kind == "question":
                yield from self._place(render_question(part, values.numbers), part.indent, values)
            elif part.kind != "values":
                yield from part.raw

    def _place(self, fragments: Iterable[Fragment], indent: str, values: Values) -> Iterator[str]:
        """Each fragment as a paragraph of its own, with the HTML kept from the parser."""
        keep = self.md.htmlStash.store
        for fragment in fragments:
            if isinstance(fragment, str):
                lines = [keep(fragment)]
            elif isinstance(fragment, Inline):
                before, text, after = fragment
                lines = [keep(before) + values.fill(text) + keep(after)]
            else:
                lines = values.fill_markdown("\n".join(fragment).split("\n"))
            yield from ((indent + line).rstrip() for line in ["", *lines])
        yield indent.rstrip()
