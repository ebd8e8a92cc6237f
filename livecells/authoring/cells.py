"""Runs a page's cells, and fails the build for any that doesn't do what its author said."""

import html
import re
from collections.abc import Mapping

from livecells.authoring.blocks import Block
from livecells.authoring.exercises import read_exercise
from livecells.execution.imports import unavailable_import
from livecells.execution.jobs import run_cell
from livecells.execution.messages import CellReply, JobFailed
from livecells.execution.runner import Runner
from livecells.kernel.checking.exercise import Check
from livecells.kernel.markup import shorten
from livecells.kernel.messages import Earlier, Request


class Cells:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._seen: dict[str, Block] = {}
        self.demos: dict[str, Request] = {}  # those with controls, by id

    def run(self, cell: Block) -> CellReply:
        """The kernel's result, with the output's `blocks`."""
        expected = cell.options.get("raises")
        if expected not in ("ImportError", "ModuleNotFoundError"):
            check_imports(cell, cell.text, 0, self._runner)
        request = Request(code=cell.text, earlier=earlier_cells(cell, self._seen))
        if cell.kind == "exercise":
            request["example"] = read_exercise(cell, self._seen)
        reply = self._reply(cell, request, 0)
        if expected and reply["state"] == "done":
            raise cell.error(f"the cell `{cell.id}` should raise {expected}, but ran to its end")
        if reply["state"] == "error" and expected not in reply["raised"]:
            raise cell.error(f"the cell `{cell.id}` failed:\n{_text(reply)}", reply["line"] or 0)
        self._seen[cell.id] = cell
        if cell.kind == "demo" and reply["controls"]:
            self.demos[cell.id] = request
        return reply

    def prove(self, exercise: Block) -> Check:
        """What the page needs to check answers, once each of the author's has its due verdict."""
        check = read_exercise(exercise, self._seen)
        for section in exercise.named("check", "property", "assume"):
            check_imports(exercise, section.text, section.offset, self._runner)

        def judge(code: str, offset: int) -> CellReply:
            check_imports(exercise, code, offset, self._runner)
            request = Request(code=code, earlier=earlier_cells(exercise, self._seen), check=check)
            reply = self._reply(exercise, request, offset)
            if "passed" not in reply:
                raise exercise.error(f"checking this answer failed:\n{_text(reply)}", offset)
            return reply

        for section in [exercise.only("solution"), *exercise.named("also")]:
            if not (reply := judge(section.text, section.offset))["passed"]:
                raise exercise.error(f"this right answer fails:\n{_text(reply)}", section.offset)
        if judge(exercise.text, 0)["passed"]:
            raise exercise.error(f"the exercise `{exercise.id}` passes before the reader starts")
        for section in exercise.named("wrong"):
            if (reply := judge(section.text, section.offset))["cause"] != section.heading:
                message = f"this wrong answer doesn't get its own message, but:\n{_text(reply)}"
                raise exercise.error(message, section.offset)
        return check

    def _reply(self, cell: Block, request: Request, offset: int) -> CellReply:
        try:
            return self._runner.call(run_cell, request)
        except JobFailed as failed:
            raise cell.error(f"the cell `{cell.id}` failed: {failed.reason}", offset) from None


def earlier_cells(cell: Block, seen: Mapping[str, Block]) -> list[Earlier]:
    earlier: list[Earlier] = []
    while name := cell.options.get("continues"):
        if name not in seen:
            raise cell.error(f"it continues `{name}`, which is no earlier cell on this page")
        cell = seen[name]
        earlier.insert(0, Earlier(id=cell.id, code=cell.text, values={}))
    return earlier


def check_imports(block: Block, code: str, offset: int, runner: Runner) -> None:
    if found := unavailable_import(code, runner.modules):
        message, line = found
        raise block.error(message, offset + line)


def _text(reply: CellReply) -> str:
    return shorten(as_text("".join(reply["blocks"][-3:])), 3000)


def as_text(output: str) -> str:
    """A cell's output, for a terminal."""
    lines = re.sub(r"</(p|dt|dd|div|summary|ins|del)>|</pre>(?=<div)", "\n", output)
    marked = re.sub("</?code>", "`", lines).replace("<ins>", "+ ").replace("<del>", "- ")
    spaced = re.sub('</span>(?=<pre)|<span class="lc-shape">', " ", marked)
    return re.sub(r"\n+", "\n", html.unescape(re.sub(r"<[^>]+>", "", spaced))).strip()
