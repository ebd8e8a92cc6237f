"""What the build asks of authors' code. A job that goes wrong replies with a `failure`."""

import ast
import asyncio
import doctest
import importlib
import inspect
import math
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from livecells.authoring.numbers import evaluate
from livecells.kernel import session
from livecells.kernel.errors import line_of, traceback_text
from livecells.kernel.isolation import isolated
from livecells.kernel.messages import Request
from livecells.kernel.output.streams import Output
from livecells.kernel.program import CELL

Reply = dict[str, Any]


@dataclass
class Job:
    packages: list[str]
    code: Path  # the folder of the bundled packages
    reach: Callable[..., None]  # says where the job has got to, in case it never returns


class StoredPage:
    def __init__(self) -> None:
        self.blocks: list[str] = []

    def show(self, start: int, blocks: list[str]) -> None:
        self.blocks[start:] = blocks

    def remind(self, seconds: float) -> None:
        """Nobody is watching, so the last flush is enough."""

    def ask(self, prompt: str) -> str:
        raise EOFError("the build has nobody to answer input()")


def run_cell(request: Request, job: Job) -> Reply:
    page = StoredPage()
    running = session.run(request, page, job.packages)
    loop = asyncio.run if session.needs_event_loop(request) else session.without_event_loop
    return {**loop(running), "blocks": page.blocks}


def compute_values(page: dict[str, list[str]], job: Job) -> Reply:
    """Run a page's set-up blocks, then its expressions. On failure, `index` counts through both."""
    steps: list[tuple[Callable[..., object], str]] = [
        *((lambda code, names: exec(compile(code, CELL, "exec"), names), c) for c in page["setup"]),
        *((evaluate, expression) for expression in page["expressions"]),
        *((_typed_answer, number) for number in page["numbers"]),
    ]
    values = []
    with isolated(Output(StoredPage()), job.packages) as namespace:
        for index, (step, code) in enumerate(steps):
            job.reach(index=index)
            try:
                values.append(step(code, namespace))
            except BaseException as error:
                return {"failure": traceback_text(error), "line": line_of(error)}
    return {"values": values[len(page["setup"]) :]}


def _typed_answer(code: str, namespace: dict[str, Any]) -> float:
    number = float(eval(code, namespace))
    if not math.isfinite(number):
        raise ValueError(f"{code} is {number}, which a reader can't type")
    return number


class _Doctest(doctest.DocTestRunner):
    failure: Reply | None = None

    def __init__(self, job: Job, first_line: int, **place: object) -> None:
        super().__init__(verbose=False, optionflags=doctest.FAIL_FAST)
        self._job = job
        self._first_line = first_line
        self._place = place

    def _reach(self, offset: int) -> None:
        self._job.reach(line=self._first_line + offset, **self._place)

    def check(self, text: str, names: dict[str, Any]) -> Reply | None:
        try:
            test = doctest.DocTestParser().get_doctest(text, {}, "this example", None, 0)
        except ValueError as error:
            line = re.match(r"line (\d+) of the \w+ for (.*)", str(error))
            self._reach(int(line[1]) - 1 if line else 0)
            return {"failure": line[2] if line else str(error)}
        test.globs = names
        self.run(test, clear_globs=False)
        return self.failure

    def report_start(self, out: object, test: doctest.DocTest, example: doctest.Example) -> None:
        self._reach(example.lineno)

    def report_failure(
        self, out: object, test: doctest.DocTest, example: doctest.Example, got: str
    ) -> None:
        wanted = example.want or "(nothing)\n"
        self.failure = {
            "failure": f"{example.source}should give\n{wanted}but gave\n{got or '(nothing)'}"
        }

    def report_unexpected_exception(
        self, out: object, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        self.report_failure(out, test, example, f"{exc_info[0].__name__}: {exc_info[1]}")


def test_page(sessions: list[str], job: Job) -> Reply:
    with isolated(Output(StoredPage()), job.packages) as namespace:
        for index, text in enumerate(sessions):
            if failure := _Doctest(job, 1, index=index).check(text, namespace):
                return failure
    return {}


def import_modules(files: list[str], job: Job) -> Reply:
    for file in files:
        job.reach(file=file)
        try:
            importlib.import_module(_module_of(file))
        except BaseException as error:
            places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
            reply: Reply = {"failure": f"{type(error).__name__}: {error}"}
            for path, line in places:
                if Path(path).is_relative_to(job.code):
                    reply |= {"file": Path(path).relative_to(job.code).as_posix(), "line": line}
            if isinstance(error, ModuleNotFoundError):
                reply["missing"] = error.name
            return reply
    return {}


def test_modules(files: list[str], job: Job) -> Reply:
    """Docstrings are read from the source, where those of decorated functions have lines too."""
    for file in files:
        names = vars(importlib.import_module(_module_of(file)))
        for node in ast.walk(ast.parse((job.code / file).read_bytes())):
            match node:
                case ast.Expr(ast.Constant(str(text))) if ">>>" in text:
                    skipped = len(text) - len(text.lstrip("\n"))
                    test = _Doctest(job, node.lineno + skipped, file=file)
                    if failure := test.check(inspect.cleandoc(text), dict(names)):
                        return failure
    return {}


def _module_of(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


JOBS: dict[str, Callable[[Any, Job], Reply]] = {
    "cell": run_cell,
    "values": compute_values,
    "pycon": test_page,
    "import": import_modules,
    "doctests": test_modules,
}
