"""Explains an exception: the reader's own lines, and advice in plain words."""

import linecache
import re
import sys
from collections.abc import Sequence
from traceback import StackSummary, TracebackException

from livecells.kernel.markup import note, shorten, tag, terminal_text
from livecells.kernel.messages import Request
from livecells.kernel.program import CELL, is_cell, names_defined

_MAX_CHARACTERS = 8_000
_NOTEBOOK_COMMAND = re.compile(r"\s*([!%]|(pip3?|conda) +install\b)")
_NOTEBOOK_HELP = re.compile(r"\s*([\w.]+)\?+\s*$")


def explain(error: BaseException, request: Request, packages: Sequence[str]) -> list[str]:
    """The blocks that end a failed run's output."""
    try:
        text, advice = traceback_text(error), _advice(error, request, packages)
    except Exception:  # the reader's own exception may break whatever reads it
        text, advice = f"{type(error).__name__}: <its details can't be shown>\n", None
    report = tag("pre", terminal_text(text), class_="lc-text lc-error")
    return [report, note(advice)] if advice else [report]


def explain_exit(exit: SystemExit) -> str:
    try:
        status = "" if exit.code is None else shorten(repr(exit.code), 200)
    except Exception:
        status = "..."
    return note(f"The cell ended itself with `exit({status})`.")


def traceback_text(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and not error.text and is_cell(error.filename or ""):
        # The compiler looks for the line in a file, and a cell has none.
        error.text = linecache.getline(error.filename or "", error.lineno or 0) or None
    report = TracebackException.from_exception(error, lookup_lines=False)
    _keep_cell_frames(report)
    return shorten("".join(report.format()), _MAX_CHARACTERS)


def line_of(error: BaseException) -> int | None:
    """The deepest line of the running cell that the error passed through."""
    if issubclass(type(error), SyntaxError) and getattr(error, "filename", None) == CELL:
        number = getattr(error, "lineno", None)
        return number if isinstance(number, int) and number > 0 else None
    line, entry = None, BaseException.__getattribute__(error, "__traceback__")
    while entry:
        if entry.tb_frame.f_code.co_filename == CELL:
            line = entry.tb_lineno
        entry = entry.tb_next
    return line


def _keep_cell_frames(report: TracebackException) -> None:
    # Rebuilt without columns, so that every Python version prints the same text.
    report.stack = StackSummary.from_list(
        [(f.filename, f.lineno or 0, f.name, f.line) for f in report.stack if is_cell(f.filename)]
    )
    for linked in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if linked:
            _keep_cell_frames(linked)


def _advice(error: BaseException, request: Request, packages: Sequence[str]) -> str | None:
    available = (
        f"This page has Python's standard library, {', '.join(f'`{p}`' for p in packages)} and "
        "`matplotlib`. Nothing else can be installed."
    )
    if isinstance(error, NameError) and error.name:
        for title, code in request.get("neighbours", []):
            if error.name in names_defined(code):
                return (
                    f"`{error.name}` is defined in another cell, “{title}”. Each cell runs alone, "
                    "so copy the lines that define it into this one."
                )
    if isinstance(error, ModuleNotFoundError):
        if (error.name or "").partition(".")[0] in sys.stdlib_module_names:
            return f"`{error.name}` is not part of the Python that runs in a browser."
        return f"`{error.name}` is not available here. {available}"
    if isinstance(error, SyntaxError) and _NOTEBOOK_COMMAND.match(error.text or ""):
        return (
            "A cell holds only Python. Shell and notebook commands such as `!pip` and `%timeit` "
            f"don't work here (for timing, `import timeit`). {available}"
        )
    if isinstance(error, SyntaxError) and (asked := _NOTEBOOK_HELP.match(error.text or "")):
        return f"A `?` asks for help only in a notebook. Here, write `help({asked[1]})`."
    if isinstance(error, RuntimeError | OSError):
        if re.search("start new thread|not support processes", str(error)):
            return "Python in a browser has no threads or processes. Call the function directly."
        if "Cannot stack switch" in str(error):
            return "This browser can't pause Python. For `asyncio.run(f())`, write `await f()`."
    if isinstance(error, MemoryError) or (
        isinstance(error, ValueError) and str(error).startswith("array is too big")
    ):
        return "That needs more memory than a browser tab has. Try something smaller."
    if isinstance(error, RecursionError):
        return "A function kept calling itself. Give it a case in which it returns without a call."
    return None
