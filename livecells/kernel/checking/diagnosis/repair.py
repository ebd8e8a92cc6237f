"""Looks for one or two small changes after which the reader's own code passes every case."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass

from livecells.kernel.checking.cases import Outcome
from livecells.kernel.checking.diagnosis.attempt import Attempt, Finding
from livecells.kernel.checking.edits import slips
from livecells.kernel.checking.edits.borrowed import missing_steps, replacements
from livecells.kernel.checking.edits.code import Code, Edit
from livecells.kernel.checking.values import agreeing, as_numbers, is_finite, parts_of

_MAX_TRIALS = 4000
_MAX_SECONDS = 2.0
_MAX_NODES = 400
_LEADS = 6  # first changes that help, and are worth a second

Score = tuple[int, bool, float]


@dataclass
class Repair:
    text: str
    findings: list[Finding]
    is_exact: bool  # each change is a slip that has a name


class _Search:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._tried: set[str] = set()
        self._deadline = time.process_time() + _MAX_SECONDS
        self.passing: Score = (len(attempt.wanted), True, 0.0)

    async def scored(self, code: Code, edits: Iterator[Edit]) -> list[tuple[Score, Edit, str]]:
        """Each edit's score, up to the first that passes."""
        scores = []
        for edit in edits:
            if len(self._tried) == _MAX_TRIALS or time.process_time() > self._deadline:
                break
            if (text := edit.apply(code.text)) not in self._tried:
                self._tried.add(text)
                found = await self._attempt.bench.trial(
                    self.runnable(text), self._attempt.wanted, until_fault=True
                )
                score = self.score(found or [])
                if score == self.passing and await self._is_a_fluke(self.runnable(text)):
                    continue
                scores.append((score, edit, text))
                if scores[-1][0] == self.passing:
                    break
        return scores

    async def _is_a_fluke(self, text: str) -> bool:
        for variation in await self._attempt.variations():
            differing = await variation.differences(self._attempt.bench, text)
            # Generated numbers may be huge, and to overflow on those is no proof of a fluke.
            if any(
                is_finite(o.value) and not isinstance(o.error, ArithmeticError)
                for o in differing.values()
            ):
                return True
        return False

    def runnable(self, text: str) -> str:
        is_new = re.search(r"\bnp\.", text) and "np." not in self._attempt.code.text
        return (
            f"import numpy as np\n{text}"
            if is_new and "np" not in self._attempt.namespace
            else text
        )

    def score(self, found: list[Outcome]) -> Score:
        """How far it gets: the cases passed, then no error, then the share that is right."""
        for index, (ours, theirs) in enumerate(zip(found, self._attempt.wanted, strict=False)):
            if ours.fault(theirs):
                return (
                    index,
                    ours.error is None and ours.value is not None,
                    _share(ours.value, theirs.value),
                )
        return self.passing if found else (-1, False, 0.0)


def _share(found: object, wanted: object) -> float:
    a, b = as_numbers(found), as_numbers(wanted)
    if a is not None and b is not None:
        return 1 + float(agreeing(a, wanted).mean()) if a.shape == b.shape and a.size else 0.0
    ours, theirs = parts_of(found) or {}, parts_of(wanted) or {}
    return sum(_share(ours.get(key), part) for key, part in list(theirs.items())[:10])


async def find_repair(attempt: Attempt) -> Repair | None:
    code, solution, search = attempt.code, attempt.solution, _Search(attempt)
    if len(code.nodes) > _MAX_NODES:
        return None
    leads: list[tuple[Score, Edit, str, bool]] = []
    for edits, is_exact in (
        (slips(code), True),
        (missing_steps(code, solution), False),
        (replacements(code, solution), None),
    ):
        scores = await search.scored(code, edits)
        if scores and scores[-1][0] == search.passing:
            _, edit, text = scores[-1]
            return Repair(
                search.runnable(text), [Finding(edit.explain(), edit.node.lineno)], bool(is_exact)
            )
        if is_exact is not None:
            leads += [(*scored, is_exact) for scored in scores]

    start = search.score(attempt.found)
    helpful = [lead for lead in leads if lead[0] > start and not lead[1].moves_lines]
    helpful.sort(key=lambda lead: lead[0], reverse=True)
    for _, first, text, is_exact in helpful[:_LEADS]:
        code = Code(text)
        for edits in (slips(code), missing_steps(code, solution)):
            scores = await search.scored(code, edits)
            if scores and scores[-1][0] == search.passing:
                _, second, text = scores[-1]
                findings = [
                    Finding(
                        f"There are two things to change. {first.explain()}", first.node.lineno
                    ),
                    Finding(f"With that mended, one is left. {second.explain()}"),
                ]
                return Repair(search.runnable(text), findings, is_exact)
    return None
