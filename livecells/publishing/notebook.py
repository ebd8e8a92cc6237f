"""A page as a Jupyter notebook, and the link that downloads it."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from html import unescape
from typing import Any
from urllib.parse import quote, unquote

from livecells.authoring.blocks import CELL_KINDS, Block
from livecells.authoring.computed import Values
from livecells.authoring.page import LivePage
from livecells.authoring.questions import read_question
from livecells.execution.project import Project
from livecells.kernel.markup import tag
from livecells.publishing.built import BuiltPage, BuiltSite
from livecells.publishing.notebook_wheels import Wheels
from livecells.publishing.plain_markdown import PlainMarkdown, folded

# `web/head/notebooks.ts` puts the site's real address in place of the one that it was built for.
NO_ADDRESS = "http://127.0.0.1:8000/"

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
_LABEL = "Download this page as a Jupyter notebook"
_ICON = (
    '<svg viewBox="0 0 24 24" width="24" height="24" aria-hidden="true">'
    '<path d="M12 4v11m-5-5 5 5 5-5M5 20h14" '
    'fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round"/></svg>'
)


class Notebooks:
    def __init__(
        self, project: Project, site: BuiltSite, pages: Mapping[BuiltPage, LivePage | None]
    ) -> None:
        self._intro, self._site = project.options.notebook_intro, site
        self._root = site.url or NO_ADDRESS
        self._wheels = Wheels(project, site.folder)
        self._addresses = {p.path.as_posix(): site.address(b) for b, p in pages.items() if p}

    def offer(self, built: BuiltPage, page: LivePage) -> str:
        """Write the page's notebook beside it, and give a link to that."""
        here = self._root + self._site.address(built)
        notebook = _Notebook(page.values, lambda address: self._absolute(address, page, here))
        title = re.search(r"(?s)<title>(.*?)</title>", built.html)
        source = f"*From [{unescape(title[1]).strip() if title else self._site.name}]({here}).*"
        notebook.prose += [source, "", self._intro]
        notebook.add_code("set-up:", self._wheels.set_up(page.opened, self._root))
        for part in page.parts:
            notebook.add(part)
        name = f"{'index' if page.path.stem == 'README' else page.path.stem}.ipynb"
        built.path.with_name(name).write_text(notebook.as_json(), "utf-8")
        return tag(
            "a",
            _ICON,
            href=quote(name),
            download=name,
            data_built_for=self._root,
            title=_LABEL,
            aria_label=_LABEL,
            class_="md-content__button md-icon",
            style="float:right;color:var(--md-default-fg-color--light)",
        )

    def _absolute(self, address: str, page: LivePage, here: str) -> str:
        path, mark, anchor = address.partition("#")
        if re.match(r"/|[\w+.-]+:", path):
            return address
        file = posixpath.normpath(posixpath.join(page.path.parent.as_posix(), unquote(path)))
        copied = quote(posixpath.relpath(file, self._site.docs.as_posix()))
        return (self._root + self._addresses.get(file, copied) if path else here) + mark + anchor


class _Notebook:
    def __init__(self, values: Values, absolute: Callable[[str], str]) -> None:
        self.prose: list[str] = []
        self._values = values
        self._absolute = absolute
        self._markdown = PlainMarkdown(absolute)
        self._cells: list[dict[str, Any]] = []
        self._blocks: dict[str, Block] = {}
        self._since_fresh: list[Block] = []  # what has run since a cell that continues none

    def add(self, part: str | Block) -> None:
        if isinstance(part, str):
            self.prose += self._markdown.line(part)
        elif part.kind in CELL_KINDS:
            self.prose += self._markdown.leave_indent(part.indent)
            self._add_cell(part)
        elif part.kind == "question":
            self.prose += [*self._markdown.leave_indent(part.indent), *self._question(part)]
        elif part.kind != "values":
            self.prose += self._markdown.fence(part)

    def _end_prose(self) -> None:
        if text := "\n".join(self.prose).strip("\n"):
            before = self._cells[-1]["id"] if self._cells else ""
            self._append("markdown", f"text after {before}", text)
        self.prose = []

    def as_json(self) -> str:
        self.prose += self._markdown.leave_indent("")
        self._end_prose()
        whole = {"cells": self._cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps(whole, ensure_ascii=False)

    def _add_cell(self, cell: Block) -> None:
        caption = ["Exercise"] * (cell.kind == "exercise") + [cell.options.get("title", "")]
        if any(caption):
            self.prose += ["", f"**{': '.join(filter(None, caption))}**"]
        # A notebook has one namespace, so a cell in between may have changed what this one needs.
        earlier = self._earlier(cell)
        if earlier != self._since_fresh:
            for block in earlier:
                source = f"%%capture\n# Run again, since the code below continues it.\n{block.text}"
                self.add_code(f"{block.id} before {cell.id}", source)
        self._since_fresh = [*earlier, cell]
        self._blocks[cell.id] = cell
        # With this tag, Jupyter's Run All carries on after the error.
        tags = {"tags": ["raises-exception"]} if "raises" in cell.options else {}
        self.add_code(cell.id, cell.text, name=cell.id, **tags)
        if cell.kind == "exercise":
            self.prose += self._help(cell)

    def _earlier(self, cell: Block) -> list[Block]:
        before = self._blocks.get(cell.options.get("continues", ""))
        return [*self._earlier(before), before] if before else []

    def _help(self, exercise: Block) -> Iterator[str]:
        yield f"[Check your answer on the page]({self._absolute(f'#cell-{exercise.id}')})."
        for number, hint in enumerate(exercise.named("hint"), 1):
            yield from folded(f"Hint {number}", self._text(hint.text))
        yield from folded("Show a solution", f"````python\n{exercise.only('solution').text}\n````")

    def _question(self, question: Block) -> Iterator[str]:
        asked, answer = read_question(question).on_paper(self._values.numbers)
        yield from ["", "**Question**", "", self._text(asked), ""]
        yield from folded("Show the answer", self._text(answer))

    def _text(self, markdown: str) -> str:
        return PlainMarkdown(self._absolute).whole(self._values.fill_markdown(markdown.split("\n")))

    def add_code(self, key: str, source: str, **metadata: Any) -> None:
        self._end_prose()
        self._append("code", key, source, metadata=metadata, outputs=[], execution_count=None)

    def _append(self, kind: str, key: str, source: str, **fields: Any) -> None:
        """Ids come from the page's own, so that they hold still when the page is edited."""
        cell_id = sha256(key.encode()).hexdigest()[:12]
        cell = {"cell_type": kind, "id": cell_id, "metadata": {}, "source": source}
        self._cells.append(cell | fields)
