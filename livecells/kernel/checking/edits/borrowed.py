"""Edits that add a step to the reader's code, or swap a part of it, guided by the solution."""

import ast
import builtins
from collections.abc import Iterator
from copy import deepcopy

from livecells.kernel.checking.edits.code import Code, Edit

_HOLE = "__hole__"
_MAX_OPERATIONS = 3
_USUAL_STEPS = {
    f"np.sum({_HOLE})": "On line $line, the numbers of $old are never added up.",
    f"{_HOLE}.T": (
        "On line $line, $old has its rows and columns the wrong way round. It needs `.T`."
    ),
    f"{_HOLE}[0]": "On line $line, what is needed is the first item of $old: put `[0]` after it.",
    f"list({_HOLE})": "On line $line, $old has to be made into a list, with `list(…)`.",
    f"np.array({_HOLE})": (
        "On line $line, $old has to be an array, which works number by number: $new."
    ),
    f"np.array({_HOLE}, float)": (
        "On line $line, $old has to be an array of floats, to hold decimals: $new."
    ),
    f"{_HOLE}[:, None]": "On line $line, $old has to be a column, to line up with the rows: $new.",
    f"range({_HOLE})": "On line $line, $old is a count. To loop that many times, use $new.",
    f"len({_HOLE})": "On line $line, what is needed is the length of $old: $new.",
    f"range(len({_HOLE}))": (
        "On line $line, the loop gets the items of $old. It needs their positions: $new."
    ),
}


def missing_steps(code: Code, solution: Code) -> Iterator[Edit]:
    steps = sorted(dict.fromkeys(_steps(solution)), key=len)
    places = [node for node in reversed(code.nodes) if _is_place(node, code)]
    for node in places:
        for name in code.variables(node):
            for sign, verb in (("+", "added to"), ("*", "multiplied into")):
                why = f"On line $line, `{name}` still has to be {verb} $old."
                yield code.replace(node, f"{code.of(node)} {sign} {name}", why)
    borrowed = {
        step: f"A step is missing on line $line. $old needs `{step.replace(_HOLE, '…')}` around it."
        for step in steps
    }
    for step, why in (
        _USUAL_STEPS | {s: w for s, w in borrowed.items() if s not in _USUAL_STEPS}
    ).items():
        names = _names(ast.parse(step)) - {_HOLE}
        for node in places:
            if names <= set(code.variables(node)):
                yield code.replace(node, step.replace(_HOLE, code.of(node)), why)


def replacements(code: Code, solution: Code) -> Iterator[Edit]:
    """The smallest part that has to change. Swapping all of it would tell the reader nothing."""
    pieces = {ast.unparse(piece): _names(piece) for piece in _pieces(solution)}
    whole = sum(_operations(node) for node in code.tree.body)
    why = (
        "The mistake is in $old, on line $line. With that part put right, "
        "the rest of your code works."
    )
    for node in sorted((n for n in code.nodes if code.is_value(n)), key=_operations):
        if _operations(node) < whole:
            for text, names in pieces.items():
                if (
                    names <= set(code.variables(node))
                    and _operations(ast.parse(text)) <= _operations(node) + 2
                ):
                    yield code.replace(node, text, why)


def _is_place(node: ast.AST, code: Code) -> bool:
    return code.is_value(node) and not isinstance(node, ast.Constant | ast.Tuple)


def _pieces(solution: Code) -> Iterator[ast.expr]:
    """Each expression, as written and with its variables spelt out."""
    assigned: dict[str, list[ast.expr | None]] = {}
    for node in solution.nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            parent = solution.parents[node]
            is_simple = isinstance(parent, ast.Assign) and node.id not in _names(parent.value)
            assigned.setdefault(node.id, []).append(parent.value if is_simple else None)  # type: ignore[attr-defined]
    meanings = {
        ast.dump(ast.Name(name, ast.Load())): values[0]
        for name, values in assigned.items()
        if len(values) == 1
    }
    for node in solution.nodes:
        if isinstance(node, ast.expr) and solution.is_value(node) and _operations(node):
            yield node
            yield _swap(node, {name: value for name, value in meanings.items() if value})


def _steps(solution: Code) -> Iterator[str]:
    """Each short piece, with a hole where one of its values was."""
    for piece in _pieces(solution):
        callees = {node.func for node in ast.walk(piece) if isinstance(node, ast.Call)}
        for part in ast.walk(piece):
            if isinstance(part, ast.Call | ast.BinOp | ast.Compare) or (
                isinstance(part, ast.Name) and _names(part)
            ):
                step = _swap(piece, {ast.dump(part): ast.Name(_HOLE)})
                if part not in callees and 0 < _operations(step) <= _MAX_OPERATIONS:
                    yield ast.unparse(step)


def _swap(node: ast.expr, parts: dict[str, ast.expr]) -> ast.expr:
    class Swap(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return parts.get(ast.dump(node)) or self.generic_visit(node)

    swapped = Swap().visit(deepcopy(node))
    assert isinstance(swapped, ast.expr)
    return swapped


def _operations(node: ast.AST) -> int:
    return sum(
        isinstance(part, ast.Call | ast.BinOp | ast.Compare | ast.Subscript)
        for part in ast.walk(node)
    )


def _names(node: ast.AST) -> set[str]:
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return names - {"np"} - vars(builtins).keys()
