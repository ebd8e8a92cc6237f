"""A page, read and run. What was read is kept, so that a later process can finish the site."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from livecells.authoring.blocks import CELL_KINDS, Block, split_page
from livecells.authoring.cell_html import Fragment, render_cell
from livecells.authoring.cells import Cells
from livecells.authoring.computed import Values, run_doctests
from livecells.authoring.questions import read_question
from livecells.authoring.questions.question import Inline
from livecells.authoring.source import PageError
from livecells.execution.project import Project
from livecells.packing.files import digest, name_in

Keep = Callable[[str], str]  # hides HTML from the Markdown parser


class LivePage:
    def __init__(self, path: Path, lines: list[str], project: Project) -> None:
        runner = project.runner
        self.path = path  # of its Markdown, from the project's folder
        parts = list(split_page(lines))
        blocks = [part for part in parts if isinstance(part, Block)]
        self.first_cell = next((block.id for block in blocks if block.kind in CELL_KINDS), "")
        self.has_cells = bool(self.first_cell)
        # What counts towards the reader's progress.
        self.tasks = [block.id for block in blocks if block.kind in ("exercise", "question")]
        self.values = Values(parts, runner)
        self.parts = self.values.fill_parts(parts)
        run_doctests(parts, runner)
        cells, self._rendered = Cells(runner), {}
        self.opened = runner.opened = set()  # by the cells alone, which a reader's browser runs too
        for block in blocks:
            self._rendered[block.start] = list(self._render(block, cells))
            _check_files(block, self.opened, project.folder)
        runner.opened = set()
        self.demos = cells.demos
        self.key = digest(path.as_posix(), json.dumps([lines, self.markdown(str)]))

    def markdown(self, keep: Keep) -> list[str]:
        lines = []
        for part in self.parts:
            if isinstance(part, str):
                lines.append(part)
            elif fragments := self._rendered[part.start]:
                lines += [(part.indent + line).rstrip() for line in self._place(fragments, keep)]
            elif part.kind != "values":
                lines += part.raw
        return lines

    def _render(self, block: Block, cells: Cells) -> Iterable[Fragment]:
        if block.kind in CELL_KINDS:
            reply = cells.run(block)
            return render_cell(
                block, reply, cells.prove(block) if block.kind == "exercise" else None
            )
        return read_question(block).render(self.values.numbers) if block.kind == "question" else ()

    def _place(self, fragments: list[Fragment], keep: Keep) -> Iterator[str]:
        """Each fragment as a paragraph of its own."""
        for fragment in fragments:
            yield ""
            if isinstance(fragment, str):
                yield keep(fragment)
            elif isinstance(fragment, Inline):
                before, text, after = fragment
                yield keep(before) + self.values.fill(text) + keep(after)
            else:
                yield from self.values.fill_markdown("\n".join(fragment).split("\n"))
        yield ""


def _check_files(block: Block, opened: set[str], project: Path) -> None:
    for path in map(Path, opened):
        if (
            path.is_relative_to(project)
            and path.is_file()
            and "/." not in (name := f"/{name_in(project, path)}")
        ):
            raise block.error(
                f"this reads {name[1:]} from your computer, which a reader can't. "
                "List it under `data_files`, and open it by that path."
            )


class Pages:
    """The pages of one project, by key. A key changes with a page's text, and with its results."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._read: dict[str, LivePage] = {}

    def read(self, path: Path, lines: list[str]) -> LivePage:
        page = LivePage(path, lines, self.project)
        self.project.cache.put(page.key, json.dumps([path.as_posix(), lines]).encode())
        self._read[page.key] = page
        return page

    def recall(self, key: str) -> LivePage | None:
        """None if the page would not come out the same now."""
        if key not in self._read and (kept := self.project.cache.get(key)):
            path, lines = json.loads(kept)
            with suppress(PageError):
                self.read(Path(path), lines)
        return self._read.get(key)
