"""Judges an exercise: what was found, what was wanted, and the cause."""

from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass
from typing import Any

from livecells.kernel.checking import report
from livecells.kernel.checking.bench import MAX_STEPS, Bench, TooLong, step_limit
from livecells.kernel.checking.cases import Outcome, Printout
from livecells.kernel.checking.diagnosis import diagnose
from livecells.kernel.checking.diagnosis.attempt import Attempt
from livecells.kernel.checking.diagnosis.structure import stuck_loop
from livecells.kernel.checking.edits.code import Code
from livecells.kernel.checking.tracing import trace
from livecells.kernel.errors import line_of
from livecells.kernel.markup import sentence, tag
from livecells.kernel.messages import Request
from livecells.kernel.output.streams import Output
from livecells.kernel.pasted import readable
from livecells.kernel.program import CELL, execute


@dataclass
class Verdict:
    passed: bool
    cause: str
    html: str
    line: int | None = None


async def check(request: Request, output: Output, namespace: dict[str, Any]) -> Verdict:
    output.muted = True
    bench = Bench(request["check"], request)
    wanted = await solve(bench)
    await bench.give(namespace)
    stuck = stuck_loop(readable(request["code"]))
    try:
        with step_limit() if stuck else nullcontext():
            with redirect_stdout(printout := Printout()):
                await execute(request["code"], CELL, namespace)
            found = await bench.run_cases(namespace, printout.getvalue(), wanted)
    except SystemExit:
        return _not_yet("Your code called `exit()` before it could be checked. Take that out.")
    except TooLong:
        assert stuck
        return _not_yet(
            f"Your code was still running after {MAX_STEPS:,} steps. {stuck.text}", stuck.line
        )

    failures = [pair for pair in zip(found, wanted, strict=True) if Outcome.fault(*pair)]
    if not failures:
        count = "the check" if len(found) == 1 else f"all {len(found)} checks"
        message = tag("p", tag("strong", "Correct."), f" Your code passed {count}.")
        return Verdict(True, "", tag("div", message, class_="lc-verdict lc-right"))

    code, (case, goal) = Code(readable(request["code"])), failures[0]
    seen = await trace(bench, code.text, case, wanted)
    diagnosis = await diagnose(
        Attempt(bench, request, code, namespace, found, wanted, case, goal, seen)
    )
    line = diagnosis.line or (line_of(case.error) if case.error else None)
    return _not_yet(
        diagnosis.cause,
        line,
        *(tag("p", sentence(remark)) for remark in diagnosis.remarks),
        report.change(code.text, diagnosis.mended) if diagnosis.mended else "",
        report.comparison(case, goal, bench.check["cases"]),
        report.inside(code.text, seen, goal, line, is_open=True),
        score=f" {len(found) - len(failures)} of {len(found)} checks passed.",
    )


async def solve(bench: Bench) -> list[Outcome]:
    """What is wanted. Whatever this raises is the author's to mend, and stops the build."""
    wanted = await bench.outcomes(bench.solution)
    for outcome in wanted:
        source, raises = outcome.step.source, outcome.step.raises
        if raises and not outcome.raised(raises):
            raise RuntimeError(f"the solution doesn't raise {raises} on {source}")
        if outcome.error and not raises:
            raise RuntimeError(f"the solution fails on {source}: {outcome.error!r}")
    for number, stated in enumerate(bench.check.get("properties", [])):
        results = {o.step.source: o.properties[number] for o in wanted if not o.error}
        if False in results.values() or True not in results.values():
            source = next((s for s, held in results.items() if held is False), "any case")
            raise RuntimeError(f"the solution lacks the property “{stated['message']}” on {source}")
    return wanted


def _not_yet(cause: str, line: int | None = None, *details: str, score: str = "") -> Verdict:
    opening = tag("p", tag("strong", "Not yet."), score) + tag("p", sentence(cause))
    return Verdict(False, cause, tag("div", opening, *details, class_="lc-verdict lc-wrong"), line)
