"""Finds imports that would work here, at build time, and then fail in a reader's browser."""

import ast
from collections.abc import Collection, Iterator


def unavailable_import(
    code: str | bytes, modules: Collection[str], *, on_import_only: bool = False
) -> tuple[str, int] | None:
    """The first such module and its line. An import inside `try` is the author's own affair."""
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return None  # running the code reports it
    skipped = (
        (ast.Try, ast.If, ast.FunctionDef, ast.AsyncFunctionDef) if on_import_only else ast.Try
    )
    for name, line in _imports(tree, skipped):
        if name.partition(".")[0] not in modules:
            return name, line
    return None


def _imports(node: ast.AST, skipped: type | tuple[type, ...]) -> Iterator[tuple[str, int]]:
    if isinstance(node, ast.Import):
        yield from ((alias.name, node.lineno) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module, node.lineno
    elif not isinstance(node, skipped):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, skipped)
