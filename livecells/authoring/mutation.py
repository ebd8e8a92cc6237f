"""Tests an exercise's cases: a changed solution that computes something else must fail them.

python -m livecells.authoring.mutation docs/page.md
"""

import argparse
import ast
import asyncio
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import ndiff
from pathlib import Path

from livecells.authoring.blocks import CELL_KINDS, Block, split_page
from livecells.authoring.cells import earlier_cells
from livecells.authoring.exercises import read_exercise
from livecells.authoring.source import PageError
from livecells.kernel.checking.bench import Bench, passes, quietly
from livecells.kernel.checking.cases import Outcome
from livecells.kernel.checking.edits import slips
from livecells.kernel.checking.edits.calls import REDUCTIONS
from livecells.kernel.checking.edits.code import Code, called, operands
from livecells.kernel.checking.variations import vary
from livecells.kernel.checking.verdict import solve
from livecells.kernel.checking.writing import brief
from livecells.kernel.messages import Request
from livecells.kernel.pasted import readable

_VARIATIONS = 30
# Each agrees with the value itself on many tidy cases.
_DISTORTIONS = (
    "abs({})",
    "np.maximum({}, 0)",
    "np.round({}, 3)",
    "np.trunc({})",
    "{}[:2]",
    "{}[::-1]",
)


@dataclass
class Survivor:
    change: str
    found: Outcome
    wanted: Outcome


def report(found: list[Survivor]) -> str:
    """Grouped by the case to add, since one often stops many."""
    by_case: dict[str, list[Survivor]] = {}
    for survivor in found:
        by_case.setdefault(survivor.wanted.step.source, []).append(survivor)
    paragraphs = []
    for case, (first, *others) in by_case.items():
        gives = repr(first.found.error) if first.found.error else brief(first.found.value)
        paragraphs.append(
            f"This change passes every case:\n{first.change}\nYet it gives {gives}, "
            f"not {brief(first.wanted.value)}, for:\n    {case}\n"
            + f"That case would stop {len(others)} more.\n"
            * bool(others)
        )
    return "\n".join(paragraphs)


def exercises_in(page: Path) -> Iterator[tuple[Block, Request]]:
    """Each exercise, with the request that checks its starter."""
    seen: dict[str, Block] = {}
    for block in split_page(page.read_text("utf-8-sig").split("\n")):
        if isinstance(block, Block) and block.kind in CELL_KINDS:
            if block.kind == "exercise":
                earlier, check = earlier_cells(block, seen), read_exercise(block, seen)
                yield block, Request(code=block.text, earlier=earlier, check=check)
            seen[block.id] = block


def mutants(solution: str) -> list[str]:
    code = Code(solution)
    changed = [edit.apply(solution) for edit in slips(code)]
    for node in filter(code.is_value, code.nodes):
        if not isinstance(node, ast.Constant):
            news = [
                *(form.format(code.of(node)) for form in _DISTORTIONS),
                *_single_entries(node, code),
            ]
            changed += [code.replace(node, new, "").apply(solution) for new in news]
    return list(dict.fromkeys(changed))


def _single_entries(node: ast.AST, code: Code) -> Iterator[str]:
    """In place of the largest number, say, the first or the last."""
    if isinstance(node, ast.Call) and called(node) in REDUCTIONS and operands(node):
        named = {keyword.arg: ast.unparse(keyword.value) for keyword in node.keywords}
        for end in (0, -1):
            place = [end] if "keepdims" in named else end
            yield f"np.take({code.of(operands(node)[0])}, {place}, {named.get('axis')})"


async def survivors(exercise: Block, request: Request) -> list[Survivor]:
    bench = Bench(request["check"], request)
    solution = bench.solution
    with quietly():
        wanted = await solve(bench)
    variations = [await vary(bench, wanted, seed) for seed in range(_VARIATIONS)]
    # Where the author's right answers disagree, the exercise has no opinion.
    for variation in variations:
        for also in exercise.named("also"):
            differing = await variation.differences(bench, readable(also.text))
            variation.fair = [index for index in variation.fair if index not in differing]

    found: list[Survivor] = []
    for mutant in mutants(solution):
        runnable = f"import numpy as np\n{mutant}"
        if not passes(await bench.trial(runnable, wanted, until_fault=True), wanted):
            continue
        for variation in variations:
            if differing := await variation.differences(bench, runnable):
                used = {survivor.wanted.step.source for survivor in found}
                sources = {index: outcome.step.source for index, outcome in differing.items()}
                index = min(sources, key=lambda i: (sources[i] not in used, len(sources[i])))
                change = _change(solution, mutant)
                found.append(Survivor(change, differing[index], variation.wanted[index]))
                variations = [variation, *(other for other in variations if other is not variation)]
                break
    return found


def _change(old: str, new: str) -> str:
    before, after = (ast.unparse(ast.parse(code)).split("\n") for code in (old, new))
    return "\n".join(f"  {line}" for line in ndiff(before, after) if line[0] in "+-")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pages", nargs="+", type=Path, help="Markdown files")
    weak = False
    for page in parser.parse_args().pages:
        try:
            for exercise, request in exercises_in(page):
                found = asyncio.run(survivors(exercise, request))
                weak |= bool(found)
                print(
                    f"{page}:{exercise.start + 1}: {exercise.id}: {len(found)} wrong changes pass"
                )
                print(f"\n{report(found)}\n" if found else "", end="")
        except PageError as error:
            sys.exit(f"{page}:{error.index + 1}: {error}")
        except (OSError, RuntimeError) as error:
            sys.exit(f"{page}: {error}")
    sys.exit(weak)


if __name__ == "__main__":
    main()
