"""The numbers in a page's prose and questions, and its `pycon` doctests."""

import re
from collections.abc import Iterator, Sequence

from livecells.authoring.blocks import Block, split_page
from livecells.authoring.cells import check_imports
from livecells.authoring.source import PageError
from livecells.execution.runner import Runner

# A code span comes first, so that a page can show the syntax itself.
_EXPRESSION = re.compile(
    r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|\{=\s*(?P<code>.+?)\s*=\}|(?P<open>\{=\s)"
)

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
        asked = [
            (block, section)
            for block in blocks
            if block.kind == "question"
            for section in block.named("answer", "mistake")
        ]
        job = {
            "setup": [block.text for block in setup],
            "expressions": list(written),
            "numbers": [section.heading for _, section in asked],
        }
        reply = runner.run("values", job) if any(job.values()) else {"values": []}
        if "failure" in reply:
            message = f"a computed value failed: {reply['failure']}"
            errors = [
                *(block.error(message, reply.get("line") or 0) for block in setup),
                *(PageError(message, index) for index in written.values()),
                *(block.error(message, section.offset) for block, section in asked),
            ]
            raise errors[reply.get("index", 0)]
        self._texts = dict(zip(written, reply["values"], strict=False))
        self.numbers: dict[str, float] = dict(
            zip(job["numbers"], reply["values"][len(written) :], strict=True)
        )

    def fill(self, line: str) -> str:
        if "{=" not in line:
            return line
        return _EXPRESSION.sub(lambda m: self._texts[m["code"]] if m["code"] else m[0], line)

    def fill_markdown(self, lines: list[str]) -> list[str]:
        """Fill in lines that may hold fenced code, which stays as it is."""
        parts = split_page(lines)
        return [x for p in parts for x in ([self.fill(p)] if isinstance(p, str) else p.raw)]


def run_doctests(parts: Parts, runner: Runner) -> None:
    blocks = [part for part in parts if isinstance(part, Block) and part.kind == "pycon"]
    reply = runner.run("pycon", [block.text + "\n" for block in blocks]) if blocks else {}
    if "failure" in reply:
        message = f"a doctest failed: {reply['failure']}"
        raise blocks[reply.get("index", 0)].error(message, reply.get("line", 0))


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
