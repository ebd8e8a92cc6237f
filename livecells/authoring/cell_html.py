"""A cell as the reader first gets it: highlighted code and its stored output."""

from collections.abc import Iterator
from functools import lru_cache

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from livecells.authoring.blocks import CELL_KINDS, Block
from livecells.execution.messages import CellReply
from livecells.kernel.markup import as_json, button, sentence, start_tag, tag
from livecells.kernel.messages import Check

_LEXER = PythonLexer(stripnl=False, ensurenl=False)
_FORMATTER: HtmlFormatter[str] = HtmlFormatter(nowrap=True)

# HTML, or lines of Markdown for the page's own parser to render.
Fragment = str | list[str]


def render_cell(cell: Block, reply: CellReply, check: Check | None) -> Iterator[Fragment]:
    title = cell.options.get("title", "")
    controls = (html for _, html in reply["controls"])
    panel = tag("form", *controls, class_="lc-controls", autocomplete="off")
    output = tag("div", *reply["blocks"], data_output=True, class_="lc-output", translate="no")
    code = tag("div", _listing(cell.text), class_="lc-editor")
    notices = tag("div", class_="lc-notices")
    if cell.kind == "demo":
        # The fold shares a row with the status, and its style shows the buttons and the code.
        fold = tag("details", tag("summary", "See and edit the code"), class_="lc-fold")
        body = [notices, panel, output, fold, _toolbar(cell), code]
    else:
        body = [notices, code, _toolbar(cell), panel, output]
    # A section, since Material's search skips to the next closing tag of the same name.
    opening = start_tag(
        "section",
        class_="lc-cell",
        id=f"cell-{cell.id}",
        role="group",
        aria_label=title or cell.id.replace("-", " "),
        data_cell=cell.id,
        data_kind=CELL_KINDS[cell.kind],
        data_state="stored",
        data_continues=cell.options.get("continues"),
        data_check=as_json(check) if check else None,
        data_search_exclude=True,
    )
    yield opening + _heading(cell, title) + "".join(body)
    if check:
        yield from _help(cell)
    yield "</section>"


def _heading(cell: Block, title: str) -> str:
    parts = [tag("span", "Exercise", class_="lc-badge")] if cell.kind == "exercise" else []
    if title:
        parts.append(tag("span", sentence(title)))
    if earlier := cell.options.get("continues"):
        link = tag("a", "an earlier cell", href=f"#cell-{earlier}")
        parts.append(tag("span", "Continues ", link, class_="lc-continues"))
    return tag("p", *parts, class_="lc-title") if parts else ""


def _toolbar(cell: Block) -> str:
    check = ["Check"] if cell.kind == "exercise" else []
    names = ["Run", *check, "Stop", "Reset", "Copy", "Share"]
    parts = [button(n, n.lower(), aria_disabled="true" if n == "Stop" else None) for n in names]
    parts.append(tag("span", "Stored output", class_="lc-status"))
    if cell.kind == "demo":
        name = "Full screen"
        parts.insert(4, parts.pop(1))  # Stop comes and goes, so no button may follow it
        parts.append(button("", "full-screen", aria_label=name, title=name, aria_pressed="false"))
    return tag("div", *parts, class_="lc-toolbar")


@lru_cache(maxsize=4096)
def _listing(code: str) -> str:
    numbers = "\n".join(map(str, range(1, code.count("\n") + 2)))
    coloured = highlight(code, _LEXER, _FORMATTER).removesuffix("\n")
    return tag(
        "pre",  # whose white space a minifier leaves alone
        tag("span", numbers, class_="lc-numbers", aria_hidden="true"),
        # Material would hang its own Copy button on a `pre > code`.
        tag("span", tag("code", coloured), class_="lc-source"),
        class_="lc-listing highlight",
        translate="no",
        tabindex=0,
    )


def _help(exercise: Block) -> Iterator[Fragment]:
    """Each hint holds the next, so that they open one at a time, even with scripts off."""
    hints = exercise.named("hint")
    for number, hint in enumerate(hints, 1):
        yield f'<details class="lc-hint">{tag("summary", f"Hint {number} of {len(hints)}")}'
        yield hint.lines
    solution = _listing(exercise.only("solution").text)
    yield tag("details", tag("summary", "Show a solution"), solution, class_="lc-hint")
    if hints:
        yield "</details>" * len(hints)
