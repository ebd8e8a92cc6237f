"""Gives each run a fresh `__main__`, and undoes what it did to the interpreter."""

import builtins
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

from livecells.kernel.display import display
from livecells.kernel.output import Keyboard, Output, Stream
from livecells.kernel.program import is_cell

_WATCHED = ("builtins", "sys", "math", "time", "random", "numpy", "livecells.controls")
_STDIN, _STDOUT, _STDERR = Keyboard(), Stream("stdout"), Stream("stderr")


@contextmanager
def isolated(output: Output, packages: Sequence[str]) -> Iterator[dict[str, Any]]:
    """NumPy's print options and error modes need no undoing: they are context variables."""
    modules = [vars(sys.modules[name]) for name in (*_WATCHED, *packages) if name in sys.modules]
    saved = [names.copy() for names in modules]
    main, folder, depth = sys.modules["__main__"], Path.cwd(), sys.getrecursionlimit()
    fresh = sys.modules["__main__"] = ModuleType("__main__")
    vars(sys).update(stdin=_STDIN, stdout=_STDOUT, stderr=_STDERR)
    vars(sys).update(__stdout__=_STDOUT, __stderr__=_STDERR)
    vars(builtins)["display"] = display
    Output.active = output
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            yield vars(fresh)
    finally:
        for names, before in zip(modules, saved, strict=True):
            names.update(before)
        for name in vars(builtins).keys() - saved[0].keys():
            del vars(builtins)[name]
        Output.active = None
        sys.setrecursionlimit(depth)
        sys.modules["__main__"] = main
        with suppress(OSError):  # the cell may have removed it
            os.chdir(folder)
        if figures := sys.modules.get("livecells.kernel.figures"):
            figures.reset()
        elif plotting := sys.modules.get("matplotlib"):
            plotting.rc_file_defaults()


def _show_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: TextIO | None = None,
    line: str | None = None,
) -> None:
    place = f"Line {lineno}: " if is_cell(filename) else ""
    sys.stderr.write(f"{place}{category.__name__}: {message}\n")
