"""Makes further cases from an exercise's own, to tell apart code that those can't."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from livecells.kernel.checking.bench import Bench
from livecells.kernel.checking.cases import Outcome, holds, read_steps
from livecells.kernel.checking.values import is_finite, is_plain

# Generated numbers may be ill-conditioned, so a difference smaller than this proves nothing.
SLACK = 1e-6


@dataclass
class Variation:
    cases: str
    wanted: list[Outcome]
    fair: list[int]  # the cases whose inputs are of the kind that the exercise is about

    async def differences(self, bench: Bench, code: str) -> dict[int, Outcome]:
        """The fair cases on which the code and the solution disagree."""
        found = await bench.trial(code, self.wanted, cases=self.cases) if self.fair else None
        return {i: found[i] for i in self.fair if found and found[i].fault(self.wanted[i], SLACK)}


async def vary(bench: Bench, wanted: Sequence[Outcome], seed: int) -> Variation:
    """The same steps, with other numbers and sizes in each call."""
    random, outcomes = Random(seed), iter(wanted)
    cases = "\n".join(
        _rewrite(next(outcomes), random) if step.is_case else ast.unparse(step.node)
        for step in read_steps(bench.check["cases"])
    )
    solved = await bench.trial(bench.solution, cases=cases) or []
    assumed = bench.check.get("assume", "True")
    fair = [
        index
        for index, outcome in enumerate(solved)
        if not outcome.error
        and is_finite(outcome.value)
        and False not in outcome.properties
        and holds(assumed, outcome.inputs) is not False
    ]
    return Variation(cases, solved, fair)


def _rewrite(outcome: Outcome, random: Random) -> str:
    call = outcome.step.call
    if not call or not outcome.parameters or any(k.arg is None for k in call.keywords):
        return ast.unparse(outcome.step.node)
    nodes = [*call.args, *(keyword.value for keyword in call.keywords)]
    if any(isinstance(node, ast.Starred) for node in nodes):
        return ast.unparse(call)
    labels = [""] * len(call.args) + [f"{keyword.arg}=" for keyword in call.keywords]
    writer = _Writer(random)
    arguments = (
        label + (writer.like(value) if is_plain(value) else ast.unparse(node))
        for label, node, value in zip(labels, nodes, outcome.arguments, strict=True)
    )
    return f"{ast.unparse(call.func)}({', '.join(arguments)})"


class _Writer:
    """Writes values like the given ones. Sizes that were equal stay equal, so shapes still fit."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._sizes: dict[int, int] = {}
        self._resizes = random.random() < 0.5

    def like(self, value: Any) -> str:
        if isinstance(value, np.ndarray):
            if value.dtype.kind in "iuf" and 0 < value.size <= 400:
                shape = [self._size(size) for size in value.shape]
                value = np.reshape(self._numbers(value.ravel().tolist(), np.prod(shape)), shape)
            return f"np.array({value.tolist()})"
        if isinstance(value, list) and value and all(map(_is_number, value)):
            return repr(self._numbers(value, self._size(len(value))))
        if isinstance(value, list):
            longer = self._random.random() < 0.3
            extra = (
                self._random.choices(value, k=self._random.randint(1, 2))
                if longer and value
                else []
            )
            return f"[{', '.join(map(self.like, [*extra, *value]))}]"
        if isinstance(value, tuple):
            return f"({''.join(self.like(part) + ', ' for part in value)})"
        if isinstance(value, dict):
            return "{" + ", ".join(f"{k!r}: {self.like(v)}" for k, v in value.items()) + "}"
        value = value.item() if isinstance(value, np.generic) else value
        return repr(self._numbers([value], 1)[0] if _is_number(value) else value)

    def _size(self, size: int) -> int:
        return self._sizes.setdefault(size, self._random.randint(1, 5) if self._resizes else size)

    def _numbers(self, old: list[float], count: Any) -> list[float]:
        random, whole = self._random, all(isinstance(number, int) for number in old)

        def ordinary() -> float:
            return random.randint(-4, 9) if whole else round(random.uniform(-3, 3), 1)

        def extreme() -> float:
            # A whole number may be a count of steps, or a size.
            return ordinary() * (1 if whole else random.choice([1, 1000]))

        draw: Callable[[], float] = random.choice(
            [
                ordinary,
                ordinary,
                extreme,
                lambda: random.choice(old),
                lambda: abs(ordinary()),
                lambda: -abs(extreme()),
                lambda: type(ordinary())(random.randint(-1, 1)),  # ties and exact zeros
                lambda: ordinary() if whole else round(random.random(), 2),
            ]
        )
        return [draw() for _ in range(int(count))]


def _is_number(value: object) -> bool:
    return type(value) in (int, float)
