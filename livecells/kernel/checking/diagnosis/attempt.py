"""All that a rule may look at."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from livecells.kernel.checking.bench import Bench
from livecells.kernel.checking.cases import Outcome
from livecells.kernel.checking.edits.code import Code
from livecells.kernel.checking.tracing import Trace
from livecells.kernel.checking.variations import Variation, vary
from livecells.kernel.messages import Request


@dataclass
class Finding:
    text: str
    line: int | None = None


@dataclass
class Attempt:
    bench: Bench
    request: Request
    code: Code
    namespace: dict[str, Any]
    found: list[Outcome]
    wanted: list[Outcome]
    case: Outcome  # the first that failed, which the reader is shown
    goal: Outcome  # the solution's outcome for it
    trace: Trace
    _variations: list[Variation] = field(default_factory=list)

    @cached_property
    def solution(self) -> Code:
        return Code(self.bench.solution)

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        """Those that ran on the failing case."""
        ran = {watch.line for watch in self.trace.seen}
        return [n for n in self.code.nodes if isinstance(n, ast.FunctionDef) and n.lineno in ran]

    @cached_property
    def fault(self) -> str | None:
        return self.case.fault(self.goal)

    async def variations(self) -> list[Variation]:
        """Further cases, so that no rule is fooled by a coincidence."""
        self._variations = self._variations or [
            await vary(self.bench, self.wanted, seed) for seed in range(4)
        ]
        return self._variations

    def failures(self) -> Iterator[tuple[Outcome, Outcome]]:
        return (pair for pair in zip(self.found, self.wanted, strict=True) if Outcome.fault(*pair))
