"""Matches an answer to the wrong answers that the author foresaw.

An author's message is about the author's code. Other code may give the same results for another
reason, so the message is said outright only to code that is built from the same parts.
"""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass

from livecells.kernel.checking.cases import Outcome, lines_of
from livecells.kernel.checking.diagnosis.attempt import Attempt
from livecells.kernel.checking.edits.code import Code, called, owner
from livecells.kernel.checking.values import same
from livecells.kernel.checking.variations import SLACK
from livecells.kernel.pasted import readable


@dataclass
class Known:
    message: str
    is_same_code: bool


async def known_mistake(attempt: Attempt) -> Known | None:
    lookalike = None
    for wrong in attempt.bench.check["wrong"]:
        theirs, message = Code(readable(wrong["code"])), wrong["message"]
        if ast.dump(theirs.tree) == ast.dump(attempt.code.tree):
            return Known(message, True)
        outcomes = await attempt.bench.trial(theirs.text, attempt.wanted)
        if not outcomes or not all(map(_alike, attempt.found, outcomes, attempt.wanted)):
            continue
        if not _quotes_apply(message, theirs, attempt) or not await _alike_elsewhere(
            attempt, theirs
        ):
            continue
        if _ingredients(theirs) == _ingredients(attempt.code):
            return Known(message, True)
        if not attempt.case.error and attempt.case.value is not None:  # much else gives those
            lookalike = lookalike or Known(message, False)
    return lookalike


def _alike(ours: Outcome, theirs: Outcome, wanted: Outcome, slack: float = 0) -> bool:
    if ours.error or theirs.error:
        return _gist(ours.error) == _gist(theirs.error)
    same_effects = not wanted.is_command or (
        lines_of(ours.printed) == lines_of(theirs.printed)
        and same(ours.afterwards, theirs.afterwards)
    )
    return same_effects and same(ours.value, theirs.value, slack)


def _gist(error: BaseException | None) -> tuple[type, str]:
    """Two errors are of one kind when they differ only in numbers."""
    return type(error), re.sub(r"\d+", "", str(error))


async def _alike_elsewhere(attempt: Attempt, theirs: Code) -> bool:
    bench = attempt.bench
    for variation in await attempt.variations():
        runs: list[Sequence[Outcome] | None] = [
            await bench.trial(code.text, variation.wanted, cases=variation.cases)
            for code in (attempt.code, theirs)
        ]
        ours, others = runs
        if (
            ours
            and others
            and not all(
                _alike(ours[i], others[i], variation.wanted[i], SLACK) for i in variation.fair
            )
        ):
            return False
    return True


def _quotes_apply(message: str, theirs: Code, attempt: Attempt) -> bool:
    """What a message quotes from the wrong answer alone, it says that the reader wrote."""
    wrong, right, readers = (_phrases(code) for code in (theirs, attempt.solution, attempt.code))
    quotes = {"".join(quote.split()) for quote in re.findall("`([^`]+)`", message)}
    return quotes & (wrong - right) <= readers


def _phrases(code: Code) -> set[str]:
    words = re.findall(r"\w+|[^\w\s()\[\],.:]+", ast.unparse(code.tree))
    return {
        *words,
        *("".join(ast.unparse(node).split()) for node in code.nodes if isinstance(node, ast.expr)),
    }


def _ingredients(code: Code) -> set[object]:
    """What the code does, whatever its variables are called and however it is split into lines."""
    parts: set[object] = set()
    read = {n.id for n in code.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    for node in ast.walk(code.tree):
        match node:
            case ast.Call():
                parts.add((called(node), owner(node) == "builtin"))
            case ast.keyword(name, value):
                parts.add((name, ast.unparse(value)))
            case ast.Attribute(attr="T") | ast.operator() | ast.cmpop() | ast.boolop() | ast.USub():
                parts.add(type(node))
            case ast.If() | ast.IfExp():
                parts.add("a choice")
            case ast.For() | ast.While() | ast.comprehension():
                parts.add("a loop")
            case ast.Expr(value) if not isinstance(value, ast.Constant):
                parts.add("a result that is lost")
            case ast.Assign([ast.Name(name)]) if name not in read:
                parts.add("a result that is lost")
            case ast.Name(name, ast.Load()) if function := code.function_of(node):
                parts.update(i for i, given in enumerate(function.args.args) if given.arg == name)
    return parts
