"""Runs as Python starts, and keeps what a first result doesn't need out of the snapshot.

A deferred module is a stand-in that imports the real one when something first uses it.
"""

import sys
from collections import UserString
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


class Deferred(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name == "__path__":  # `from x import y` asks this of every module
            raise AttributeError(name)
        return getattr(_real(self.__name__), name)


def defer(name: str, *functions: str, **known: object) -> None:
    """`functions` import the module when called. `known` attributes never do."""

    def forwarder(function: str) -> Callable[..., Any]:
        return lambda *args, **options: getattr(_real(name), function)(*args, **options)

    stand_in = Deferred(name)
    vars(stand_in).update({function: forwarder(function) for function in functions}, **known)
    sys.modules.setdefault(name, stand_in)


def _real(name: str) -> ModuleType:
    withdraw(name)
    return import_module(name)


def withdraw(*names: str) -> None:
    """From now on, importing these gives the real modules."""
    for name in names or list(sys.modules):
        if isinstance(sys.modules.get(name), Deferred):
            del sys.modules[name]


class EventLoopStarter:
    """Starts Pyodide's event loop when asyncio is first imported."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "asyncio" else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_start(module: ModuleType) -> None:
                execute(module)
                # If Pyodide's loop is what imports asyncio, it is not yet whole: import it afresh.
                sys.modules.pop("pyodide.webloop", None)
                sleep = import_module("time").sleep
                import_module("pyodide.webloop")._initialize_event_loop()
                import_module("livecells.kernel.browser.event_loop")
                vars(import_module("time"))["sleep"] = sleep

            spec.loader.exec_module = execute_and_start  # type: ignore[method-assign]
        return spec


class CodecTables:
    """Puts back what `packing/codec_tables.py` took out, before a codec can read it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.startswith("_codecs_"):
            tables = import_module("pathlib").Path(__file__).with_name("codec-tables.bin")
            if tables.exists():
                data = tables.read_bytes()
                import_module("ctypes").memmove(int.from_bytes(data[:4]), data[4:], len(data) - 4)


def defer_for_pyodide() -> None:
    """Pyodide asks for these as it starts, and again as it resumes a snapshot."""
    defer("asyncio")
    defer("pyodide.webloop", _initialize_event_loop=lambda: None)
    defer("pyodide.code")
    defer("traceback", "print_exception")
    defer(
        "pyodide._package_loader",
        SITE_PACKAGES=UserString(__file__.rpartition("/")[0]),  # JavaScript calls `__str__`
        DSO_DIR=UserString("/usr/lib"),
        init_loaded_packages=lambda: None,
    )


def import_numpy() -> None:
    """Most cells never need what is deferred here."""
    withdraw()
    defer("numpy.linalg", "eigvals", "inv", "lstsq", "matrix_power")
    for name in ("ctypes", "pickle", "platform"):
        defer(name)
    import_module("numpy")
    withdraw()


sys.meta_path[:0] = EventLoopStarter(), CodecTables()
defer_for_pyodide()
