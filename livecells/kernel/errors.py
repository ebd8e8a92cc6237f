"""Explains an exception: the reader's own lines, and advice in plain words."""

import linecache
from collections.abc import Sequence
from traceback import StackSummary, TracebackException

from livecells.kernel.advice import advise
from livecells.kernel.markup import note, shorten, tag, terminal_text
from livecells.kernel.messages import Request
from livecells.kernel.program import CELL, is_cell

_MAX_CHARACTERS = 8_000


def explain(error: BaseException, request: Request, packages: Sequence[str]) -> list[str]:
    """The blocks that end a failed run's output."""
    try:
        text = traceback_text(error)
    except Exception:  # the reader's own exception may break whatever reads it
        text = f"{type(error).__name__}: <its details can't be shown>\n"
    advice = advise(error, request, packages)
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
