"""Judges an exercise: what was found, what was wanted, and the likely cause."""

from dataclasses import dataclass
from difflib import get_close_matches
from types import FunctionType
from typing import Any

import numpy as np

from livecells.controls.panel import Panel
from livecells.kernel.checking.cases import Outcome, as_numbers, describe, same, try_cases
from livecells.kernel.errors import line_of
from livecells.kernel.markup import escape, sentence, shorten, tag
from livecells.kernel.messages import Request
from livecells.kernel.output.streams import Output
from livecells.kernel.program import CELL, execute, filename_of, is_cell


@dataclass
class Verdict:
    passed: bool
    cause: str
    html: str
    line: int | None = None


async def check(request: Request, output: Output, namespace: dict[str, Any]) -> Verdict:
    exercise = request["check"]
    output.muted = True

    async def outcomes_of(code: str) -> list[Outcome]:
        names: dict[str, Any] = {"__name__": "__main__"}
        for cell in request.get("earlier", []):
            with Panel(cell["values"]):
                await execute(cell["code"], filename_of(cell["id"]), names)
        with Panel(request.get("values", {})):
            await execute(code, "<answer>", names)
        return try_cases(exercise["cases"], names)

    wanted = await outcomes_of(exercise["solution"])
    for outcome in wanted:
        if outcome.error:
            raise RuntimeError(f"the solution fails on {outcome.source}: {outcome.error!r}")
    await execute(request["code"], CELL, namespace)
    found = try_cases(exercise["cases"], namespace)
    failures = [(f, w) for f, w in zip(found, wanted, strict=True) if not f.matches(w)]
    if not failures:
        count = "the check" if len(found) == 1 else f"all {len(found)} checks"
        message = tag("p", tag("strong", "Correct."), f" Your code passed {count}.")
        return Verdict(True, "", tag("div", message, class_="lc-verdict lc-right"))

    cause = _likely_cause(*failures[0], namespace)
    for wrong in exercise["wrong"]:
        if all(map(Outcome.matches, found, await outcomes_of(wrong["code"]))):
            cause = wrong["message"]
            break
    score = f" {len(found) - len(failures)} of {len(found)} checks passed. "
    message = tag("p", tag("strong", "Not yet."), score, sentence(cause))
    html = tag("div", message, _comparison(*failures[0]), class_="lc-verdict lc-wrong")
    return Verdict(False, cause, html)


def _comparison(found: Outcome, wanted: Outcome) -> str:
    if found.error:
        line = line_of(found.error)
        place = f", on line {line}" if line else ""
        result = shorten(f"{type(found.error).__name__}{place}: {found.error}", 600)
    else:
        result = describe(found.value)
    inputs = (
        f"{name} = " + value.replace("\n", "\n" + " " * (len(name) + 3))
        for name, value in wanted.inputs.items()
    )
    rows = {
        "Tried": "\n".join([*inputs, wanted.source]),
        "Found": result,
        "Wanted": describe(wanted.value),
    }
    return tag("dl", *(tag("dt", k) + tag("dd", tag("pre", escape(v))) for k, v in rows.items()))


def _likely_cause(found: Outcome, wanted: Outcome, namespace: dict[str, Any]) -> str:
    if found.error:
        return _cause_of_error(found.error, namespace)
    if found.value is None and found.printed:
        return "Your function prints its result. Use `return`, so that the caller gets it."
    if found.value is None:
        return "Nothing came back. Does your function end with a `return` line?"
    if found.value is ...:
        return "The `...` is still there. Put your own code in its place."
    a, b = as_numbers(found.value), as_numbers(wanted.value)
    if a is None or b is None:
        if type(found.value) is type(wanted.value):
            return "The result is not the one wanted."
        kinds = type(found.value).__name__, type(wanted.value).__name__
        return "The result is a `{}`, where a `{}` was wanted.".format(*kinds)
    if a.shape != b.shape:
        advice = "Check the axis of each sum, and the order of each product."
        if same(a.T, b):
            advice = "Its rows and columns are swapped."
        return f"The result has shape `{a.shape}`, where `{b.shape}` was wanted. {advice}"
    if (np.isnan(a) & ~np.isnan(b)).any():
        return (
            "The result holds `nan`, “not a number”. That comes from `0 / 0`, or from "
            "`inf / inf` after an overflow."
        )
    if (np.isinf(a) & ~np.isinf(b)).any():
        return "The result holds `inf`: a number overflowed, or was divided by zero."
    return "The numbers differ. Work this case by hand, and compare each step with your code."


def _cause_of_error(error: Exception, namespace: dict[str, Any]) -> str:
    if isinstance(error, NameError) and error.name and line_of(error) is None:
        functions = [
            name
            for name, value in namespace.items()
            if isinstance(value, FunctionType) and is_cell(value.__code__.co_filename)
        ]
        near = get_close_matches(error.name, list(namespace), 1) or functions[-1:]
        rename = f" You have `{near[0]}`: is that the one to rename?" if near else ""
        return f"The check looks for the name `{error.name}`, which your code lacks.{rename}"
    if isinstance(error, OverflowError):
        return "A number overflowed: it grew too large for a float."
    if isinstance(error, TypeError) and line_of(error) is None:
        return "Your function can't be called this way. Keep the parameters that it began with."
    return "Your code raised an error on this case."
