"""The subprocess in which the build runs authors' code. One JSON line in, one out."""

import asyncio
import doctest
import importlib
import json
import os
import pkgutil
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import numpy as np

from livecells.build.numbers import evaluate
from livecells.kernel import session
from livecells.kernel.errors import line_of, traceback_text
from livecells.kernel.isolation import isolated
from livecells.kernel.messages import Request
from livecells.kernel.output import Output
from livecells.kernel.program import CELL

Reply = dict[str, Any]


class StoredPage:
    def __init__(self) -> None:
        self.blocks: list[str] = []

    def show(self, start: int, blocks: list[str]) -> None:
        self.blocks[start:] = blocks

    def remind(self, seconds: float) -> None:
        """Nobody is watching, so the last flush is enough."""

    def ask(self, prompt: str) -> str:
        raise EOFError("the build has nobody to answer input()")


class BrowserModulesOnly:
    """Hides the installed packages that a browser won't have, from any way of importing."""

    def __init__(self, modules: list[str]) -> None:
        self._modules = {*modules, *sys.stdlib_module_names}

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if "." not in name and name not in self._modules and not name.startswith("_sysconfig"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def run_cell(request: Request, packages: list[str]) -> Reply:
    page = StoredPage()
    running = session.run(request, page, packages)
    loop = asyncio.run if session.needs_event_loop(request) else session.without_event_loop
    return {**loop(running), "blocks": page.blocks}


def compute_values(job: dict[str, list[str]], packages: list[str]) -> Reply:
    """Run a page's set-up blocks, then its expressions. On failure, `index` counts through both."""
    steps: list[tuple[Callable[..., object], str]] = [
        *((lambda code, names: exec(compile(code, CELL, "exec"), names), c) for c in job["setup"]),
        *((evaluate, expression) for expression in job["expressions"]),
        *((lambda code, names: float(eval(code, names)), number) for number in job["numbers"]),
    ]
    values = []
    with isolated(Output(StoredPage()), packages) as namespace:
        for index, (step, code) in enumerate(steps):
            try:
                values.append(step(code, namespace))
            except Exception as error:
                return {"failure": traceback_text(error), "index": index, "line": line_of(error)}
    return {"values": values[len(job["setup"]) :]}


class _FirstFailure(doctest.DocTestRunner):
    failure: Reply | None = None

    def run_quietly(self, test: doctest.DocTest) -> Reply | None:
        with redirect_stdout(StringIO()):
            self.run(test, clear_globs=False)
        return self.failure

    def report_failure(
        self, out: object, test: doctest.DocTest, example: doctest.Example, got: str
    ) -> None:
        self.failure = self.failure or {
            "failure": f"{example.source}should give\n{example.want or '(nothing)'}\n"
            f"but gave\n{got or '(nothing)'}".replace("\n\n", "\n"),
            "file": test.filename,
            "line": (test.lineno or 0) + example.lineno + 1,
        }

    def report_unexpected_exception(
        self, out: object, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        self.report_failure(out, test, example, f"{exc_info[0].__name__}: {exc_info[1]}")


def test_page(sessions: list[str], packages: list[str]) -> Reply:
    with isolated(Output(StoredPage()), packages) as namespace:
        for index, text in enumerate(sessions):
            try:
                test = doctest.DocTestParser().get_doctest(text, {}, "pycon", None, 0)
            except ValueError as error:
                return {"failure": str(error), "index": index, "line": 0}
            test.globs = namespace
            if failure := _FirstFailure(verbose=False).run_quietly(test):
                return {**failure, "index": index}
    return {}


def test_package(name: str, packages: list[str]) -> Reply:
    try:
        package = importlib.import_module(name)
        inner = pkgutil.walk_packages(getattr(package, "__path__", []), f"{name}.")
        names = [module.name for module in inner if not module.name.endswith(".__main__")]
        modules = [package, *map(importlib.import_module, names)]
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = error if isinstance(error, SyntaxError) else frame
        failure = f"{type(error).__name__}: {error}"
        return {"failure": failure, "file": place.filename, "line": place.lineno}
    for module in modules:
        for test in doctest.DocTestFinder().find(module):
            if reply := _FirstFailure(verbose=False).run_quietly(test):
                return reply
    return {}


_JOBS: dict[str, Callable[[Any, list[str]], Reply]] = {
    "cell": run_cell,
    "values": compute_values,
    "pycon": test_page,
    "package": test_package,
}


def main() -> None:
    # The pipes move aside, so that nothing a cell does to its standard streams can touch them.
    jobs, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    settings = json.loads(jobs.readline())
    sys.path[:0] = settings["paths"]
    sys.meta_path.insert(0, BrowserModulesOnly(settings["modules"]))
    np.seterr(all="ignore")  # WebAssembly has no floating-point warnings
    print("{}", file=replies, flush=True)
    for line in jobs:
        kind, job = json.loads(line)
        print(json.dumps(_JOBS[kind](job, settings["packages"])), file=replies, flush=True)


if __name__ == "__main__":
    main()
