"""Runs one cell from start to end."""

import sys
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from contextvars import copy_context
from typing import Any

from livecells.controls.panel import Panel
from livecells.kernel.isolation import isolated, release
from livecells.kernel.messages import Request, Result
from livecells.kernel.output.display import display
from livecells.kernel.output.streams import Output, Page
from livecells.kernel.program import CELL, awaits, execute, filename_of


def needs_event_loop(request: Request) -> bool:
    exercise = request.get("check") or request.get("example")
    cells = [request["code"], *(cell["code"] for cell in request.get("earlier", []))]
    return any(map(awaits, cells)) or bool(exercise and exercise.get("awaits"))


def without_event_loop(running: Coroutine[Any, Any, Result]) -> Result:
    """Finish a run that never waits. Most don't, and importing asyncio takes time."""
    try:
        copy_context().run(running.send, None)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    raise RuntimeError("the cell waited for something without an event loop")


async def run(
    request: Request, page: Page, packages: Sequence[str], panel: Panel | None = None
) -> Result:
    """`packages` are what the site offers besides the standard library and Matplotlib."""
    output = Output(page, hold=request.get("hold", False), width=request.get("width"))
    panel = panel or Panel(request.get("values", {}))
    result: Result = {"state": "done", "controls": []}
    closing: list[str] = []
    namespace: dict[str, Any] = {}
    try:
        with isolated(output, packages) as namespace:
            await _run_earlier(request, output, namespace)
            with panel:
                if "check" in request:
                    from livecells.kernel.checking.verdict import check

                    verdict = await check(request, output, namespace)
                    result["passed"], result["cause"] = verdict.passed, verdict.cause
                    result["line"], closing = verdict.line, [verdict.html]
                    del verdict
                elif "example" in request:
                    from livecells.kernel.checking.example import run_with_example

                    closing = await run_with_example(request, output, namespace, _run_and_show)
                else:
                    await _run_and_show(request["code"], namespace)
                    panel.check()
    except SystemExit as exit:
        from livecells.kernel.errors import explain_exit

        closing = [explain_exit(exit)]
    except BaseException as error:
        from livecells.kernel.errors import explain, line_of

        closing = explain(error, request, packages)
        result["state"] = "error"
        result["line"] = line_of(error)
        result["raised"] = [kind.__name__ for kind in type(error).__mro__]
    output.flush(*closing)
    result["controls"] = panel.rendered()
    release(namespace)
    return result


async def _run_earlier(request: Request, output: Output, namespace: dict[str, Any]) -> None:
    output.muted = True
    for cell in request.get("earlier", []):
        with Panel(cell["values"]), suppress(SystemExit):  # exit() ends only its own cell
            await execute(cell["code"], filename_of(cell["id"]), namespace)
        _show_figures()
    output.muted = False


async def _run_and_show(code: str, namespace: dict[str, Any]) -> None:
    value = await execute(code, CELL, namespace)
    if value is not None:
        display(value)
    _show_figures()


def _show_figures() -> None:
    if "matplotlib.pyplot" in sys.modules:
        from livecells.kernel.output.figures import show_open_figures

        show_open_figures()
