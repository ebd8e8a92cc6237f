"""Finds imports that a reader's browser would refuse, even on lines that the build never runs."""

import ast
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from livecells.packing.authors_code import CompiledError, find_package
from livecells.packing.distribution import Description
from livecells.packing.packs import SITE_PACKAGES, STDLIB
from livecells.packing.reporting import PackingError

_GUARDS = ("TYPE_CHECKING", "__name__", "sys.")
_CATCHES = ("ImportError", "ModuleNotFoundError", "Exception")


def browser_modules(python: Description) -> set[str]:
    """Every module's full name, and `name.*` for a package whose files aren't hosted."""
    names = {*python["modules"]}
    names |= {f"{name}.*" for wheel in python["remoteWheels"] for name in wheel["modules"]}
    for pack in python["packs"]:
        for file, _ in pack["files"]:
            if file.endswith((".py", ".so")):
                path = PurePosixPath(file.removeprefix(SITE_PACKAGES).removeprefix(STDLIB))
                parts = [*path.parent.parts, path.name.partition(".")[0]]
                names |= {".".join(parts[:-1]), ".".join(parts)}
    return names


def missing_module(name: str) -> str:
    top = name.partition(".")[0]
    advice = " Only a package in pure Python can be added, under `extra_packages`."
    try:
        find_package(top, Path.cwd())
    except CompiledError:
        advice = f" It can't be added either, since `{top}` has compiled parts."
    except PackingError:
        advice *= top not in sys.stdlib_module_names
    return f"`{name}` won't be there in a reader's browser.{advice}"


def unavailable_import(code: str | bytes, modules: Collection[str]) -> tuple[str, int] | None:
    """The message for the first one, and its line."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):
        return None  # running the code reports it
    for name, line in _imports([tree]):
        if name.partition(".")[0] not in modules:
            return missing_module(name), line
    return None


def _imports(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, int]]:
    """Leaves out those that the author has guarded."""
    for node in nodes:
        match node:
            case ast.Import():
                yield from ((alias.name, node.lineno) for alias in node.names)
            case ast.ImportFrom(module=str(name), level=0):
                yield name, node.lineno
            case ast.Call(function, [ast.Constant(str(name)), *_]) if _is_importer(function):
                if not name.startswith("."):
                    yield name, node.lineno
            case ast.Try() if any(map(_catches_import_error, node.handlers)):
                yield from _imports(node.finalbody)
            case ast.If() if any(guard in ast.unparse(node.test) for guard in _GUARDS):
                pass
            case _:
                yield from _imports(ast.iter_child_nodes(node))


def _is_importer(function: ast.expr) -> bool:
    return ast.unparse(function) in ("__import__", "import_module", "importlib.import_module")


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    return not handler.type or any(name in ast.unparse(handler.type) for name in _CATCHES)
