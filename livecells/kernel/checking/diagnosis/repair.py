"""Looks for one or two small changes after which the reader's own code passes every case."""

import ast
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from traceback import walk_tb

from livecells.kernel.checking.bench import TRIAL, passes
from livecells.kernel.checking.cases import Outcome, read_steps
from livecells.kernel.checking.diagnosis.attempt import Attempt, Finding
from livecells.kernel.checking.edits import borrowed, slips
from livecells.kernel.checking.edits.code import Code, Edit
from livecells.kernel.checking.values import agreeing, as_numbers, is_finite, parts_of
from livecells.kernel.program import CELL

_MAX_TRIALS = 3000
_MAX_SECONDS = 3.0
_MAX_NODES = 400
# A list that holds itself, or doubles, can keep NumPy or Python busy where no step limit reaches.
_SELF_FED = re.compile(r"\b(\w+)\)*(\.append|\.extend| \+=|\[.*\] =)[ (\[]+\1[)\]]*$", re.M)
_LEADS = 6  # first changes that help, and are worth a second

Score = tuple[int, float]
_PASSING: Score = (4, 0)


@dataclass
class Repair:
    text: str
    findings: list[Finding]
    is_slip: bool  # what comes first has a name, and is not just unlike the solution


@dataclass
class _Tried:
    score: Score
    edit: Edit
    text: str


async def find_repair(attempt: Attempt) -> Repair | None:
    if len(attempt.code.nodes) > _MAX_NODES:
        return None
    search, code, solution = _Search(attempt), attempt.code, attempt.solution
    await search.narrow()
    slipped = await search.through(code, slips(code))
    if not search.found:
        stepped = await search.through(code, borrowed.steps(code, solution))
    if not search.found:
        await search.through(code, borrowed.replacements(code, solution))
    if found := search.found:
        finding = Finding(found.edit.explain(), found.edit.node.lineno)
        return Repair(search.runnable(found.text), [finding], found in slipped)

    start = _progress(attempt.case, attempt.goal)
    leads = [t for t in (*slipped, *stepped) if t.score > start and t.edit.may_lead]
    for first in sorted(leads, key=lambda lead: lead.score, reverse=True)[:_LEADS]:
        code = Code(first.text)
        # A large borrowed step can redo the whole task, and so would make any change look right.
        steps = () if first.edit.is_guess else borrowed.steps(code, solution, most_operations=2)
        edits = chain(slips(code), steps)
        await search.through(code, (edit for edit in edits if edit.leaves(first.edit)))
        if second := search.found:
            findings = [
                Finding(
                    f"There are two things to change. {first.edit.explain()}",
                    first.edit.node.lineno,
                ),
                Finding(f"Then there is one more. {second.edit.explain()}"),
            ]
            return Repair(search.runnable(second.text), findings, first in slipped)
    return None


class _Search:
    def __init__(self, attempt: Attempt) -> None:
        self.found: _Tried | None = None
        self._attempt = attempt
        self._tried: set[str] = set()
        self._deadline = time.process_time() + _MAX_SECONDS
        self._cases: str | None = None
        self._wanted: Sequence[Outcome] = attempt.wanted

    async def narrow(self) -> None:
        """Most changes can be ruled out on the failing case alone, if that needs no other."""
        bench, goal = self._attempt.bench, self._attempt.goal
        steps = read_steps(bench.check["cases"])
        set_up = [step.node for step in steps[: steps.index(goal.step)] if not step.is_case]
        cases = "\n".join(map(ast.unparse, [*set_up, goal.step.node]))
        if passes(await bench.trial(self._attempt.solution.text, [goal], cases=cases), [goal]):
            self._cases, self._wanted = cases, [goal]

    async def through(self, code: Code, edits: Iterable[Edit]) -> list[_Tried]:
        """Tries each edit, up to the first that passes."""
        tried = []
        for edit in edits:
            if len(self._tried) == _MAX_TRIALS or time.process_time() > self._deadline:
                break
            if (text := edit.apply(code.text)) not in self._tried:
                self._tried.add(text)
                tried.append(_Tried(await self._score(self.runnable(text)), edit, text))
                if tried[-1].score == _PASSING:
                    self.found = tried[-1]
                    break
        return tried

    def runnable(self, text: str) -> str:
        is_new = re.search(r"\bnp\.", text) and "np." not in self._attempt.code.text
        lacks_numpy = is_new and "np" not in self._attempt.namespace
        return f"import numpy as np\n{text}" if lacks_numpy else text

    async def _score(self, text: str) -> Score:
        bench, wanted = self._attempt.bench, self._attempt.wanted
        if _SELF_FED.search(text):
            return -1, 0
        found = await bench.trial(text, self._wanted, cases=self._cases, until_fault=True)
        if not found:
            return -1, 0
        if found[-1].fault(self._wanted[len(found) - 1]):
            return _progress(found[-1], self._wanted[len(found) - 1])
        found = await bench.trial(text, wanted)
        if not passes(found, wanted):
            return 3, sum(not f.fault(w) for f, w in zip(found or [], wanted, strict=False))
        is_sound = not (await self._is_a_bypass(Code(text)) or await self._is_a_fluke(text))
        return _PASSING if is_sound else (-1, 0)

    async def _is_a_bypass(self, code: Code) -> bool:
        """It passes by switching some of the reader's work off, and so names no mistake in it."""
        ran = await self._attempt.bench.lines_run(code.text, self._attempt.wanted)
        blocks = (n.body for n in code.nodes if isinstance(n, ast.For | ast.While | ast.If))
        is_emptied = any(body[0].lineno not in ran for body in blocks)
        return is_emptied or bool(code.unread - self._attempt.code.unread)

    async def _is_a_fluke(self, text: str) -> bool:
        for variation in await self._attempt.variations():
            for outcome in (await variation.differences(self._attempt.bench, text)).values():
                # Generated numbers may be huge, and to overflow on those proves nothing.
                if is_finite(outcome.value) and not isinstance(outcome.error, ArithmeticError):
                    return True
        return False


def _progress(found: Outcome, wanted: Outcome) -> Score:
    """A later error beats an earlier one, and a result beats both, by the share that is right."""
    if found.error:
        frames = walk_tb(found.error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename in (CELL, TRIAL)]
        return 0, lines[-1] if lines else 0
    return (1, 0) if found.value is None else (2, _share(found.value, wanted.value))


def _share(found: object, wanted: object) -> float:
    a, b = as_numbers(found), as_numbers(wanted)
    if a is not None and b is not None:
        return 1 + float(agreeing(a, wanted).mean()) if a.shape == b.shape and a.size else 0.0
    ours, theirs = parts_of(found) or {}, parts_of(wanted) or {}
    return sum(_share(ours.get(key), part) for key, part in list(theirs.items())[:10])
