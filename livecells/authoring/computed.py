"""The numbers in a page's prose and questions, and its `pycon` doctests."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from livecells.authoring.blocks import Block, split_page
from livecells.authoring.cells import check_imports
from livecells.authoring.questions import read_question
from livecells.authoring.source import PageError
from livecells.execution.jobs import check_page, compute_values
from livecells.execution.messages import Computed, Expressions, JobFailed
from livecells.execution.runner import Runner

# Code spans and comments come first, so that a page can show the syntax. `{=}` is LaTeX's.
_EXPRESSION = re.compile(
    r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|<!--.*?-->"
    r"|\{=(?![}\\])[ \t]*(?P<code>.+?)[ \t]*=\}|(?P<open>\{=\s)"
)
_INSIDE = r"(?:(?!\n\s*\n)[^$])+?"
_FORMULA = re.compile(
    rf"(`+).+?\1|\\\$|\$\${_INSIDE}\$\$|\$(?!\s){_INSIDE}(?<!\s)\$(?!\d)"
    rf"|\\\({_INSIDE}\\\)|\\\[{_INSIDE}\\\]"
)
_WANTS_ARGUMENT = re.compile(r"([\^_}\]]|\\[a-zA-Z]+)\s*\Z")

Parts = Sequence[str | Block]


class Values:
    """Every expression of one page, computed in one job."""

    def __init__(self, parts: Parts, runner: Runner) -> None:
        blocks = [part for part in parts if isinstance(part, Block)]
        setup = [block for block in blocks if block.kind == "values"]
        for block in setup:
            check_imports(block, block.text, 0, runner)
        written: dict[str, int] = {}  # each expression, and the index of its first line
        for index, line in _prose(parts, 0):
            for code in _expressions(line, index):
                written.setdefault(code, index)
        questions = [read_question(block) for block in blocks if block.kind == "question"]
        answers = {s.heading: q.block.start + s.offset for q in questions for s in q.computed}
        task = Expressions(setup=[b.text for b in setup], prose=[*written], answers=[*answers])
        try:
            idle = Computed(prose=[], answers=[])
            reply = runner.call(compute_values, task) if any(task.values()) else idle
        except JobFailed as failed:
            starts = (block.start + (failed.line or 0) for block in setup)
            index = [*starts, *written.values(), *answers.values()][failed.index]
            raise PageError(f"a computed value failed: {failed.reason}", index) from None
        self._texts = dict(zip(written, reply["prose"], strict=True))
        self.numbers = dict(zip(answers, reply["answers"], strict=True))

    def fill(self, text: str) -> str:
        if "{=" not in text:
            return text
        formulas = [range(*found.span()) for found in _FORMULA.finditer(text)]

        def value(match: re.Match[str]) -> str:
            if not match["code"]:
                return match[0]
            at, shown = match.start(), self._texts[match["code"]]
            # In LaTeX, an argument with no braces is one character long.
            before = next((text[span.start : at] for span in formulas if at in span), "")
            return f"{{{shown}}}" if _WANTS_ARGUMENT.search(before) else shown

        return _EXPRESSION.sub(value, text)

    def fill_parts(self, parts: Parts) -> list[str | Block]:
        filled: list[str | Block] = []
        for is_prose, group in groupby(parts, lambda part: isinstance(part, str)):
            run = list(group)
            filled += self.fill("\n".join(map(str, run))).split("\n") if is_prose else run
        return filled

    def fill_markdown(self, lines: list[str]) -> list[str]:
        """Fill in lines that may hold code, which stays as it is."""
        parts = self.fill_parts(list(split_page(lines)))
        return [line for part in parts for line in ([part] if isinstance(part, str) else part.raw)]


def run_doctests(parts: Parts, runner: Runner) -> None:
    blocks = [part for part in parts if isinstance(part, Block) and part.kind == "pycon"]
    try:
        if blocks:
            runner.call(check_page, [block.text + "\n" for block in blocks])
    except JobFailed as failed:
        message = f"a doctest failed: {failed.reason}"
        raise blocks[failed.index].error(message, failed.line or 0) from None


def _expressions(line: str, index: int) -> Iterator[str]:
    for match in _EXPRESSION.finditer(line) if "{=" in line else ():
        if match["open"]:
            raise PageError("this `{=` has no `=}` on its line", index)
        if match["code"]:
            yield match["code"]


def _prose(parts: Parts, index: int) -> Iterator[tuple[int, str]]:
    """Each line of Markdown, in hints and questions too, with its index in the page."""
    for part in parts:
        if isinstance(part, str):
            yield index, part
            index += 1
            continue
        index += len(part.raw)
        texts = [(hint.offset + 1, hint.text) for hint in part.named("hint")]
        if part.kind == "question":
            texts = [(1, part.text), *((s.offset, f"{s.heading}\n{s.text}") for s in part.sections)]
        for offset, text in texts:
            inner = list(split_page(text.split("\n"), part.start + offset))
            for block in inner:
                if isinstance(block, Block) and block.kind not in ("plain", "pycon"):
                    raise block.error(f"this can't go inside the {part.kind} `{part.id}`")
            yield from _prose(inner, part.start + offset)
