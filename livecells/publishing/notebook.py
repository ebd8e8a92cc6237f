"""A page as a Jupyter notebook, and the link that downloads it."""

import json
import posixpath
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from livecells.authoring.blocks import CELL_KINDS, Block
from livecells.authoring.computed import Parts, Values
from livecells.authoring.numbers import in_prose
from livecells.kernel.markup import tag
from livecells.publishing.plain_markdown import Links, PlainMarkdown, folded

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
_LABEL = "Download this page as a Jupyter notebook"
_ICON = (
    '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 4v11m-5-5 5 5 5-5M5 20h14" '
    'fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round"/></svg>'
)


def offer_notebook(
    parts: Parts, values: Values, intro: str, *, page: Page, config: MkDocsConfig, files: Files
) -> str:
    """Add the page's notebook to the site's files, beside the page. Returns a link to it."""
    links = Links(page.file, files, config.site_url)
    notebook = _Notebook(values, links)
    notebook.prose += [f"*From [{page.title} · {config.site_name}]({links.here}).*", "", intro, ""]
    notebook.end_prose()
    for part in parts:
        notebook.add(part)
    name = f"{page.file.name}.ipynb"
    path = posixpath.join(posixpath.dirname(page.file.dest_uri), name)
    files.append(File.generated(config, path, content=notebook.as_json()))
    return tag(
        "a",
        _ICON,
        href=name,
        download=name,
        title=_LABEL,
        aria_label=_LABEL,
        class_="md-content__button md-icon",
        style="color:var(--md-default-fg-color--light)",
    )


class _Notebook:
    def __init__(self, values: Values, links: Links) -> None:
        self.prose: list[str] = []
        self._values = values
        self._links = links
        self._markdown = PlainMarkdown(links)
        self._cells: list[dict[str, Any]] = []
        self._blocks: dict[str, Block] = {}
        self._since_fresh: list[Block] = []  # what has run since a cell that continues none

    def add(self, part: str | Block) -> None:
        if isinstance(part, str):
            self.prose += self._markdown.line(self._values.fill(part))
        elif part.kind in CELL_KINDS:
            self.prose += self._markdown.leave_indent(part.indent)
            self._add_cell(part)
        elif part.kind == "question":
            self.prose += [*self._markdown.leave_indent(part.indent), *self._question(part)]
        elif part.kind != "values":
            self.prose += self._markdown.fence(part)

    def end_prose(self) -> None:
        if text := "\n".join(self.prose).strip("\n"):
            before = self._cells[-1]["id"] if self._cells else ""
            self._append("markdown", f"text after {before}", text)
        self.prose = []

    def as_json(self) -> str:
        self.prose += self._markdown.leave_indent("")
        self.end_prose()
        whole = {"cells": self._cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps(whole, ensure_ascii=False)

    def _add_cell(self, cell: Block) -> None:
        caption = ["Exercise"] * (cell.kind == "exercise") + [cell.options.get("title", "")]
        if any(caption):
            self.prose += ["", f"**{': '.join(filter(None, caption))}**"]
        self.end_prose()
        # A notebook has one namespace, so a cell in between may have changed what this one needs.
        earlier = self._earlier(cell)
        if earlier != self._since_fresh:
            for block in earlier:
                source = f"%%capture\n# Run again, since the code below continues it.\n{block.text}"
                self._append_code(f"{block.id} before {cell.id}", source)
        self._since_fresh = [*earlier, cell]
        self._blocks[cell.id] = cell
        # With this tag, Jupyter's Run All carries on after the error.
        tags = {"tags": ["raises-exception"]} if "raises" in cell.options else {}
        self._append_code(cell.id, cell.text, name=cell.id, **tags)
        if cell.kind == "exercise":
            self.prose += self._help(cell)

    def _earlier(self, cell: Block) -> list[Block]:
        before = self._blocks.get(cell.options.get("continues", ""))
        return [*self._earlier(before), before] if before else []

    def _help(self, exercise: Block) -> Iterator[str]:
        yield f"[Check your answer on the page]({self._links.here}#cell-{exercise.id})."
        for number, hint in enumerate(exercise.named("hint"), 1):
            yield from folded(f"Hint {number}", self._text(hint.text))
        yield from folded("Show a solution", f"````python\n{exercise.only('solution').text}\n````")

    def _question(self, question: Block) -> Iterator[str]:
        yield from ["", "**Question**", "", self._text(question.text), ""]
        replies: list[str] = []
        for number, choice in enumerate(question.named("right", "wrong"), 1):
            yield f"{number}. {self._text(choice.heading)}"
            verdict = f"**Choice {number} is {choice.name}.** {self._text(choice.text)}"
            replies.insert(0 if choice.name == "right" else len(replies), verdict)
        for answer in question.named("answer"):
            shown = in_prose(self._values.numbers[answer.heading])
            replies.append(f"**{shown}.** {self._text(answer.text)}")
        yield from folded("Show the answer", "\n\n".join(replies))

    def _text(self, markdown: str) -> str:
        return PlainMarkdown(self._links).whole(self._values.fill_markdown(markdown.split("\n")))

    def _append_code(self, key: str, source: str, **metadata: Any) -> None:
        self._append("code", key, source, metadata=metadata, outputs=[], execution_count=None)

    def _append(self, kind: str, key: str, source: str, **fields: Any) -> None:
        """Ids come from the page's own, so that they hold still when the page is edited."""
        cell_id = sha256(key.encode()).hexdigest()[:12]
        cell = {"cell_type": kind, "id": cell_id, "metadata": {}, "source": source}
        self._cells.append(cell | fields)
