"""Takes a solution apart into expressions that might fit someone else's code."""

import ast
import builtins
from collections.abc import Iterator
from functools import lru_cache

from livecells.kernel.checking.edits.code import Code

HOLE = "__hole__"
_MAX_OPERATIONS = 3


def pieces(solution: Code) -> Iterator[ast.expr]:
    """Each expression, as written and with its variables spelt out."""
    assigned: dict[str, list[ast.AST]] = {}
    for node in solution.nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            assigned.setdefault(node.id, []).append(solution.parents[node])
    meanings = {
        name: line.value
        for name, (line, *others) in assigned.items()
        if isinstance(line, ast.Assign) and not others and name not in variables(line.value)
    }
    for node in solution.nodes:
        if isinstance(node, ast.expr) and solution.is_value(node) and operations(node):
            yield node
            if variables(node) & meanings.keys():
                yield _swap(node, meanings)


def templates(solution: Code) -> Iterator[str]:
    """Each short piece, with a hole where one of its values was."""
    for piece in pieces(solution):
        for part in ast.walk(piece):
            is_value = isinstance(
                part, ast.Name | ast.Call | ast.BinOp | ast.Compare
            ) and variables(part)
            if (
                is_value
                and part is not piece
                and operations(piece) - operations(part) <= _MAX_OPERATIONS
            ):
                yield ast.unparse(_swap(piece, {ast.unparse(part): ast.Name(HOLE)}))


def _swap(node: ast.expr, parts: dict[str, ast.expr]) -> ast.expr:
    class Swap(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            new = parts.get(ast.unparse(node)) if isinstance(node, ast.expr) else None
            return new or self.generic_visit(node)

    swapped = Swap().visit(ast.parse(ast.unparse(node), mode="eval").body)
    assert isinstance(swapped, ast.expr)
    return swapped


@lru_cache(maxsize=1024)
def operations(node: ast.AST) -> int:
    kinds = ast.Call | ast.BinOp | ast.Compare | ast.Subscript | ast.IfExp
    return sum(isinstance(part, kinds) for part in ast.walk(node))


@lru_cache(maxsize=1024)
def variables(node: ast.AST) -> frozenset[str]:
    names = frozenset(part.id for part in ast.walk(node) if isinstance(part, ast.Name))
    return names.difference(vars(builtins), ["np"])
