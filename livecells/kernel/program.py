"""Compiles a cell's text, and runs it to its last value."""

import ast
import linecache
from functools import lru_cache
from inspect import CO_COROUTINE
from types import CodeType
from typing import Any

CELL = "<cell>"


def filename_of(cell_id: str) -> str:
    """What a traceback calls a cell that the running one continues."""
    return f"<cell {cell_id}>"


def is_cell(filename: str) -> bool:
    return filename.startswith("<cell")


def _parse(code: str, filename: str) -> tuple[ast.Module, str]:
    """The tree, and the text that it came from."""
    try:
        return ast.parse(code, filename), code
    except SyntaxError:
        from livecells.kernel.pasted import tidy

        tidied = tidy(code)
    return ast.parse(tidied, filename), tidied


async def execute(code: str, filename: str, namespace: dict[str, Any]) -> object:
    """Run the code, and return the value of its last line if that is an expression."""
    linecache.cache[filename] = (len(code), None, [f"{x}\n" for x in code.split("\n")], filename)
    value = None
    for part in _compile(code, filename):
        value = eval(part, namespace)
        if part.co_flags & CO_COROUTINE:
            value = await value
    return value


def awaits(code: str) -> bool:
    """Whether the code has a top-level `await`, and so needs an event loop."""
    if "await" not in code and "async" not in code:
        return False
    try:
        return any(part.co_flags & CO_COROUTINE for part in _compile(code, CELL))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False  # running it reports the error


def names_defined(code: str) -> set[str]:
    """The names that the code binds at its top level, found without running it."""
    import symtable

    try:
        symbols = symtable.symtable(code, CELL, "exec").get_symbols()
    except (SyntaxError, ValueError):
        return set()
    return {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}


@lru_cache(maxsize=16)  # a demo reruns the same text for every move
def _compile(code: str, filename: str) -> list[CodeType]:
    tree, code = _parse(code, filename)
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    last = tree.body[-1] if tree.body else None
    # As in a notebook, a closing semicolon hides the last value.
    if not isinstance(last, ast.Expr) or _rest_of_line(code, last).startswith(b";"):
        return [compile(tree, filename, "exec", flags)]
    tree.body.pop()
    return [
        compile(tree, filename, "exec", flags),
        compile(ast.Expression(last.value), filename, "eval", flags),
    ]


def _rest_of_line(code: str, node: ast.stmt) -> bytes:
    line = code.encode().splitlines()[(node.end_lineno or 1) - 1]
    return line[node.end_col_offset :].lstrip()  # columns count bytes
