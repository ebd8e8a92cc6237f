"""What the build asks of authors' code. A job that goes wrong raises `JobFailed`."""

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
from itertools import count
from pathlib import Path
from types import TracebackType
from typing import Any

from livecells.controls.panel import Panel
from livecells.execution.messages import CellReply, Computed, Expressions, JobFailed
from livecells.execution.previews import packed_previews
from livecells.execution.prose import evaluate
from livecells.kernel import session
from livecells.kernel.errors import line_of, traceback_text
from livecells.kernel.isolation import isolated
from livecells.kernel.messages import Request
from livecells.kernel.output.streams import Output
from livecells.kernel.program import CELL


@dataclass
class Job:
    packages: list[str]
    code: Path  # the folder of the bundled packages
    reach: Callable[..., None]  # tells the host the `Place` that the job has got to


class StoredPage:
    def __init__(self) -> None:
        self.blocks: list[str] = []

    def show(self, start: int, blocks: list[str]) -> None:
        self.blocks[start:] = blocks

    def remind(self, seconds: float) -> None:
        """Nobody is watching, so the last flush is enough."""

    def ask(self, prompt: str) -> str:
        raise EOFError("the build has nobody to answer input()")


def run_cell(request: Request, job: Job, panel: Panel | None = None) -> CellReply:
    page = StoredPage()
    running = session.run(request, page, job.packages, panel)
    loop = asyncio.run if session.needs_event_loop(request) else session.without_event_loop
    return {**loop(running), "blocks": page.blocks}


def preview_demo(request: Request, job: Job) -> str:
    def run(panel: Panel) -> CellReply:
        job.reach()  # each run has the whole time limit
        return run_cell(request, job, panel)

    return packed_previews(run)


def compute_values(page: Expressions, job: Job) -> Computed:
    """On failure, `index` counts through the set-up, the prose and the answers."""
    indices = count()

    def run(step: Callable[[str, dict[str, Any]], Any], codes: list[str]) -> list[Any]:
        values = []
        for code in codes:
            job.reach(index=(index := next(indices)))
            try:
                values.append(step(code, namespace))
            except BaseException as error:
                job.reach(index=index, line=line_of(error))
                raise JobFailed(traceback_text(error)) from None
        return values

    with isolated(Output(StoredPage()), job.packages) as namespace:
        run(lambda code, names: exec(compile(code, CELL, "exec"), names), page["setup"])
        return {"prose": run(evaluate, page["prose"]), "answers": run(_typed, page["answers"])}


def _typed(code: str, namespace: dict[str, Any]) -> float:
    number = float(eval(code, namespace))
    if not math.isfinite(number):
        raise ValueError(f"{code} is {number}, which a reader can't type")
    return number


class _Doctest(doctest.DebugRunner):
    def __init__(self, job: Job, first_line: int, **place: object) -> None:
        super().__init__(verbose=False)
        self._code, self._in_package = job.code, "file" in place
        self._reach: Callable[[int], None] = lambda n: job.reach(line=first_line + n, **place)

    def check(self, text: str, names: dict[str, Any]) -> None:
        try:
            test = doctest.DocTestParser().get_doctest(text, {}, "this example", None, 0)
        except ValueError as error:
            line = re.match(r"line (\d+) of the \w+ for (.*)", str(error))
            self._reach(int(line[1]) - 1 if line else 0)
            raise JobFailed(line[2] if line else str(error)) from None
        test.globs = names
        try:
            self.run(test, clear_globs=False)
            return
        except doctest.DocTestFailure as failure:
            example, got = failure.example, failure.got or "(nothing)"
        except doctest.UnexpectedException as failure:
            example, (kind, reason, frames) = failure.example, failure.exc_info
            if kind is ModuleNotFoundError and self._is_optional(frames):
                return
            got = f"{kind.__name__}: {reason}"
        wanted = example.want or "(nothing)\n"
        raise JobFailed(f"{example.source}should give\n{wanted}but gave\n{got}")

    def _is_optional(self, frames: TracebackType) -> bool:
        """A package's unguarded imports are checked before its doctests, so this one is guarded."""
        files = (Path(frame.filename) for frame in traceback.extract_tb(frames))
        return self._in_package and any(file.is_relative_to(self._code) for file in files)

    def report_start(self, out: object, test: doctest.DocTest, example: doctest.Example) -> None:
        self._reach(example.lineno)


def check_page(sessions: list[str], job: Job) -> None:
    with isolated(Output(StoredPage()), job.packages) as namespace:
        for index, text in enumerate(sessions):
            _Doctest(job, 1, index=index).check(text, namespace)


def import_modules(files: list[str], job: Job) -> None:
    for file in files:
        job.reach(file=file)
        try:
            importlib.import_module(_module_of(file))
        except BaseException as error:
            places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
            missing = error.name if isinstance(error, ModuleNotFoundError) else None
            for path, line in places:
                if Path(path).is_relative_to(job.code):
                    name = Path(path).relative_to(job.code).as_posix()
                    job.reach(file=name, line=line, missing=missing)
            raise JobFailed(f"{type(error).__name__}: {error}") from None


def check_modules(files: list[str], job: Job) -> None:
    """Docstrings are read from the source, where those of decorated functions have lines too."""
    for file in files:
        names = vars(importlib.import_module(_module_of(file)))
        for node in ast.walk(ast.parse((job.code / file).read_bytes())):
            match node:
                case ast.Expr(ast.Constant(str(text))) if ">>>" in text:
                    first_line = node.lineno + len(text) - len(text.lstrip("\n"))
                    _Doctest(job, first_line, file=file).check(inspect.cleandoc(text), dict(names))


def _module_of(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
