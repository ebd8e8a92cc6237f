"""Run, in an exercise: the code, and then its function on the first case."""

import ast
from collections.abc import Awaitable, Callable
from typing import Any

from livecells.kernel.advice import advise
from livecells.kernel.checking import report
from livecells.kernel.checking.bench import Bench
from livecells.kernel.checking.cases import Script, read_steps
from livecells.kernel.checking.tracing import trace
from livecells.kernel.errors import line_of
from livecells.kernel.markup import sentence, tag
from livecells.kernel.messages import Request
from livecells.kernel.output.streams import Output
from livecells.kernel.pasted import readable


async def run_with_example(
    request: Request,
    output: Output,
    namespace: dict[str, Any],
    run: Callable[[str, dict[str, Any]], Awaitable[None]],
) -> list[str]:
    bench = Bench(request["example"], request)
    await bench.give(namespace)
    await run(request["code"], namespace)
    code = readable(request["code"])
    if any(_shows_something(statement) for statement in ast.parse(code).body):
        return []

    output.muted = True
    script = Script(namespace, "", ())
    for step in read_steps(bench.check["cases"]):
        if step.is_case:
            found = await script.case(step, None)
            break
        await script.set_up(step)
    if isinstance(found.error, NameError) and line_of(found.error) is None:
        return []  # there is nothing to try yet
    rows = {
        "Example": report.tried(found, bench.check["cases"]),
        "Printed": report.printout(found.printed),
    }
    parts = [report.table(rows | {"Result": report.result(found)})]
    line = line_of(found.error) if found.error else None
    if found.error and (advice := advise(found.error, request)):
        parts.append(tag("p", sentence(advice)))
    if request["code"] != bench.check.get("starter"):
        seen = await trace(bench, code, found, [])
        parts.append(report.inside(code, seen, found, line, is_open=True))
    return [tag("div", *parts, class_="lc-example")]


def _shows_something(statement: ast.stmt) -> bool:
    """The reader is trying an example of their own."""
    return isinstance(statement, ast.Expr) and not isinstance(statement.value, ast.Constant)
