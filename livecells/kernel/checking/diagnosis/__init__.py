"""Finds the cause of a failed check. Every rule says only what it has seen, or tried."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from livecells.kernel.advice import advise
from livecells.kernel.advice.names import USUAL_IMPORTS
from livecells.kernel.checking.diagnosis import results, structure, unfinished
from livecells.kernel.checking.diagnosis.attempt import Attempt, Finding
from livecells.kernel.checking.diagnosis.known import known_mistake
from livecells.kernel.checking.diagnosis.one_size import one_size
from livecells.kernel.checking.diagnosis.repair import find_repair


@dataclass
class Diagnosis:
    cause: str
    line: int | None = None
    remarks: list[str] = field(default_factory=list)
    mended: str | None = None  # the reader's code, with a small change that passes every case


async def diagnose(attempt: Attempt) -> Diagnosis:
    broken = [
        stated["message"]
        for stated, ours, theirs in zip(
            attempt.bench.check.get("properties", []),
            attempt.case.properties,
            attempt.goal.properties,
            strict=False,
        )
        if theirs and (ours is False or (ours is None and attempt.fault == "property"))
    ]
    known = await known_mistake(attempt)
    if known and known.is_same_code:
        return Diagnosis(known.message)
    if finding := _first(unfinished.RULES, attempt):
        return Diagnosis(finding.text, finding.line)
    if attempt.fault == "property":
        return Diagnosis(broken[0], remarks=broken[1:])

    error = attempt.case.error if attempt.fault == "error" else None
    advice = advise(error, attempt.request) if error else None
    # A change can pass just by doing without a module, and would then be taken for the cure.
    lacks_module = isinstance(error, NameError) and error.name in USUAL_IMPORTS
    repair = None if lacks_module and advice else await find_repair(attempt)
    clues = [clue for rule in structure.RULES if (clue := rule(attempt))][:2]
    too_narrow = one_size(attempt)
    if too_narrow and repair and len(repair.findings) > 1:
        repair = None  # two changes that hide a fixed size teach nothing
    mends = repair.findings if repair else []
    findings: Sequence[Finding | None]
    if repair and repair.is_slip and (len(mends) == 1 or advice or not known):
        findings = mends
    elif advice:
        findings = [too_narrow, Finding(advice), *clues[:1]]
    elif known:
        hedged = f"Your code gives the same results as code with this mistake: “{known.message}”"
        findings = [*clues, Finding(hedged, mends[0].line if mends else None)]
        repair = repair if repair and repair.is_slip else None  # or it would tell another story
    elif mends and attempt.fault in ("value", "error"):
        findings = [too_narrow, *clues[:1], results.not_a_number(attempt), *mends]
    else:
        seen = _first(results.RULES, attempt)
        findings = [too_narrow, *clues, seen, structure.missing_operation(attempt)]
    first, *rest = filter(None, findings)
    remarks = [*(finding.text for finding in rest), *broken]
    return Diagnosis(first.text, first.line, remarks, repair.text if repair else None)


def _first(
    rules: Iterable[Callable[[Attempt], Finding | None]], attempt: Attempt
) -> Finding | None:
    return next(filter(None, (rule(attempt) for rule in rules)), None)
