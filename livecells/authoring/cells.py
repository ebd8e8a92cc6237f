"""Runs a page's cells, and fails the build for any that doesn't do what its author said."""

import ast
import html
import re
from typing import Any

from livecells.authoring.blocks import Block
from livecells.execution.imports import unavailable_import
from livecells.execution.runner import Runner
from livecells.kernel.messages import Check, Earlier, Request


class Cells:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._seen: dict[str, Block] = {}

    def run(self, cell: Block) -> dict[str, Any]:
        """The kernel's result, with the output's `blocks`."""
        expected = cell.options.get("raises")
        if expected not in ("ImportError", "ModuleNotFoundError"):
            check_imports(cell, cell.text, 0, self._runner)
        reply = self._reply(cell, Request(code=cell.text, earlier=self._earlier(cell)), 0)
        if expected and reply["state"] == "done":
            raise cell.error(f"the cell `{cell.id}` should raise {expected}, but ran to its end")
        if reply["state"] == "error" and expected not in reply["raised"]:
            raise cell.error(f"the cell `{cell.id}` failed:\n{_text(reply)}", reply["line"] or 0)
        self._seen[cell.id] = cell
        return reply

    def prove(self, exercise: Block) -> Check:
        """What the page needs to check answers, once each of the author's has its due verdict."""
        wrong = exercise.named("wrong")
        self._check_cases(exercise)
        check = Check(
            cases=exercise.only("check").text,
            solution=exercise.only("solution").text,
            wrong=[{"code": section.text, "message": section.heading} for section in wrong],
        )

        def judge(code: str, offset: int) -> dict[str, Any]:
            check_imports(exercise, code, offset, self._runner)
            request = Request(code=code, earlier=self._earlier(exercise), check=check)
            reply = self._reply(exercise, request, offset)
            if reply["state"] == "error":
                raise exercise.error(f"checking this answer failed:\n{_text(reply)}", offset)
            return reply

        for section in [exercise.only("solution"), *exercise.named("also")]:
            if not (reply := judge(section.text, section.offset))["passed"]:
                raise exercise.error(f"this right answer fails:\n{_text(reply)}", section.offset)
        if judge(exercise.text, 0)["passed"]:
            raise exercise.error(f"the exercise `{exercise.id}` passes before the reader starts")
        for section in wrong:
            if (reply := judge(section.text, section.offset))["cause"] != section.heading:
                message = f"this wrong answer doesn't get its own message, but:\n{_text(reply)}"
                raise exercise.error(message, section.offset)
        return check

    def _earlier(self, cell: Block) -> list[Earlier]:
        earlier: list[Earlier] = []
        while name := cell.options.get("continues"):
            if name not in self._seen:
                raise cell.error(f"it continues `{name}`, which is no earlier cell on this page")
            cell = self._seen[name]
            earlier.insert(0, Earlier(id=cell.id, code=cell.text, values={}))
        return earlier

    def _reply(self, cell: Block, request: Request, offset: int) -> dict[str, Any]:
        reply = self._runner.run("cell", request)
        if "failure" in reply:
            raise cell.error(f"the cell `{cell.id}` failed: {reply['failure']}", offset)
        return reply

    def _check_cases(self, exercise: Block) -> None:
        section = exercise.only("check")
        try:
            statements = ast.parse(section.text).body
        except SyntaxError as error:
            line = section.offset + (error.lineno or 0)
            raise exercise.error(f"SyntaxError: {error.msg}", line) from None
        if not any(isinstance(statement, ast.Expr) for statement in statements):
            raise exercise.error("this has no case: add a line such as `f(2)`", section.offset)
        check_imports(exercise, section.text, section.offset, self._runner)


def check_imports(block: Block, code: str, offset: int, runner: Runner) -> None:
    if found := unavailable_import(code, runner.modules):
        message, line = found
        raise block.error(message, offset + line)


def _text(reply: dict[str, Any]) -> str:
    markup = re.sub(r"</(p|dt|dd)>", "\n", "".join(reply["blocks"][-3:]))
    return html.unescape(re.sub(r"<[^>]+>", "", markup)).strip()[-3000:]
