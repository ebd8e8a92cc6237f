"""Tries any code on an exercise: the reader's, the author's, or a changed copy of either."""

import ast
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from inspect import iscoroutine
from types import FrameType
from typing import Any

import numpy as np

from livecells.controls.panel import Panel
from livecells.kernel.checking.cases import Outcome, Printout, Script, read_steps
from livecells.kernel.checking.exercise import Check
from livecells.kernel.messages import Request
from livecells.kernel.pasted import readable
from livecells.kernel.program import CELL, execute, filename_of

TRIAL = "<answer>"
MAX_STEPS = 100_000
_OTHER_CALL = 0.1  # of a step: a few lines can make a result that takes for ever to read


class TooLong(BaseException):
    """Not an Exception, which the answer might catch."""


class Bench:
    def __init__(self, check: Check, request: Request) -> None:
        self.check = check
        self.solution = readable(check["solution"])
        self._request = request
        self._properties = [remark["code"] for remark in check.get("properties", [])]

    async def give(self, namespace: dict[str, Any]) -> None:
        """Define what the exercise takes from earlier ones."""
        if given := self.check.get("given"):
            with Panel({}), redirect_stdout(Printout()):
                await execute(given, filename_of("given"), namespace)

    async def fresh_names(self) -> dict[str, Any]:
        names: dict[str, Any] = {"__name__": "__main__"}
        for cell in self._request.get("earlier", []):
            with Panel(cell["values"]), suppress(SystemExit):
                await execute(cell["code"], filename_of(cell["id"]), names)
        await self.give(names)
        return names

    def panel(self) -> Panel:
        """The reader's settings, for code whose controls must not show."""
        return Panel(self._request.get("values", {}))

    async def outcomes(
        self,
        code: str,
        wanted: Sequence[Outcome] = (),
        *,
        cases: str | None = None,
        until_fault: bool = False,
    ) -> list[Outcome]:
        names = await self.fresh_names()
        with self.panel(), redirect_stdout(printout := Printout()):
            await load(code, names)
        return await self.run_cases(
            names, printout.getvalue(), wanted, cases=cases, until_fault=until_fault
        )

    async def trial(
        self,
        code: str,
        wanted: Sequence[Outcome] = (),
        *,
        cases: str | None = None,
        until_fault: bool = False,
    ) -> list[Outcome] | None:
        """For code that nobody wrote, or inputs that nobody chose. None if it can't be run."""
        try:
            with quietly(), step_limit():
                return await self.outcomes(code, wanted, cases=cases, until_fault=until_fault)
        except (Exception, SystemExit, TooLong):
            return None

    async def lines_run(self, code: str, wanted: Sequence[Outcome]) -> set[int]:
        """Over all the cases, of code that is known to pass them."""
        with quietly(), step_limit() as lines:
            await self.outcomes(code, wanted)
        return lines

    async def run_cases(
        self,
        namespace: dict[str, Any],
        printed: str,
        wanted: Sequence[Outcome] = (),
        *,
        cases: str | None = None,
        until_fault: bool = False,
    ) -> list[Outcome]:
        script = Script(namespace, printed, self._properties)
        outcomes: list[Outcome] = []
        for step in read_steps(cases or self.check["cases"]):
            if not step.is_case:
                await script.set_up(step)
                continue
            goal = wanted[len(outcomes)] if wanted else None
            outcomes.append(await script.case(step, goal))
            if until_fault and goal and outcomes[-1].fault(goal):
                break
        return outcomes


async def load(code: str | ast.Module, names: dict[str, Any]) -> None:
    """Leaner than running a cell, since a search loads thousands."""
    program = compile(code, TRIAL, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    if iscoroutine(running := eval(program, names)):
        await running


def passes(found: Sequence[Outcome] | None, wanted: Sequence[Outcome]) -> bool:
    return found is not None and not any(map(Outcome.fault, found, wanted))


@contextmanager
def quietly() -> Iterator[None]:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


@contextmanager
def step_limit() -> Iterator[set[int]]:
    """Raises TooLong in an answer that has run MAX_STEPS lines. Gives the lines that ran."""
    lines: set[int] = set()
    left: float = MAX_STEPS

    def count(frame: FrameType, _event: str, _arg: object) -> Any:
        nonlocal left
        is_answer = frame.f_code.co_filename in (TRIAL, CELL)
        left -= 1 if is_answer else _OTHER_CALL
        if left < 0:
            raise TooLong
        if not is_answer:
            return None
        lines.add(frame.f_lineno)
        return count

    outer = sys.gettrace()
    sys.settrace(count)
    try:
        yield lines
    finally:
        sys.settrace(outer)
