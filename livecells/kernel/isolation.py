"""Gives each run a fresh `__main__`, and undoes what it did to the interpreter."""

import builtins
import gc
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any, TextIO

from livecells.kernel.output.display import display
from livecells.kernel.output.streams import Keyboard, Output, Stream
from livecells.kernel.program import is_cell

_WATCHED = ("builtins", "sys", "math", "time", "random", "numpy", "livecells.controls")
_STDIN, _STDOUT, _STDERR = Keyboard(), Stream("stdout"), Stream("stderr")


@contextmanager
def isolated(output: Output, packages: Sequence[str]) -> Iterator[dict[str, Any]]:
    """NumPy's print options and error modes need no undoing: they are context variables."""
    modules = [vars(sys.modules[name]) for name in (*_WATCHED, *packages) if name in sys.modules]
    saved = [names.copy() for names in modules]
    main, depth = sys.modules["__main__"], sys.getrecursionlimit()
    folder = os.getcwd()  # noqa: PTH109  (importing pathlib would slow the first result)
    path, tracer, profiler = sys.path[:], sys.gettrace(), sys.getprofile()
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
        if (sys.gettrace(), sys.getprofile()) != (tracer, profiler):
            sys.settrace(tracer)
            sys.setprofile(profiler)
        for names, before in zip(modules, saved, strict=True):
            names.update(before)
        for name in vars(builtins).keys() - saved[0].keys():
            del vars(builtins)[name]
        Output.active = None
        sys.setrecursionlimit(depth)
        sys.modules["__main__"] = main
        sys.path[:] = path
        with suppress(OSError):  # the cell may have removed it
            os.chdir(folder)
        _reset_libraries()


def release(namespace: dict[str, Any]) -> None:
    """Free what a run made, unheard, so that no memory, finaliser or warning reaches the next."""
    streams = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = _STDOUT, _STDERR  # with no active output, these lead nowhere
    try:
        with warnings.catch_warnings(action="ignore"):
            namespace.clear()
            gc.collect()
    finally:
        sys.stdout, sys.stderr = streams
    gc.freeze()  # so that the next collection looks only at what is new, and takes no time


def _reset_libraries() -> None:
    if logging := sys.modules.get("logging"):
        logging.root.handlers.clear()  # or the next `basicConfig` would do nothing
        if (logging.root.level, logging.root.manager.disable) != (logging.WARNING, logging.NOTSET):
            logging.root.setLevel(logging.WARNING)
            logging.disable(logging.NOTSET)
    if random := sys.modules.get("random"):
        random.seed()
    # Only `np.random.seed` leaves the shared generator without a seed sequence.
    if (random := sys.modules.get("numpy.random")) and not random.get_bit_generator().seed_seq:
        random.set_bit_generator(random.MT19937())
    if "matplotlib.pyplot" in sys.modules:
        from livecells.kernel.output.figures import reset

        reset()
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
