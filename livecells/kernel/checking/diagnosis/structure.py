"""What is plainly amiss in the code's text, whatever else may be."""

import ast
from collections.abc import Iterator

from livecells.kernel.advice.fault import quote
from livecells.kernel.checking.diagnosis.attempt import Attempt, Finding
from livecells.kernel.checking.edits.code import called, owner


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _functions(attempt: Attempt) -> Iterator[ast.FunctionDef]:
    """Those that ran on the failing case."""
    ran = {watch.line for watch in attempt.trace.seen}
    return (n for n in attempt.code.nodes if isinstance(n, ast.FunctionDef) and n.lineno in ran)


def stuck_loop(code: str) -> Finding | None:
    """A `while` whose test nothing in its body can change."""
    try:
        loops = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.While)]
    except SyntaxError:
        return None  # running it reports the error
    for loop in loops:
        parts = list(ast.walk(loop))
        calls = [part for part in parts if isinstance(part, ast.Call)]
        leaves = any(
            isinstance(p, ast.Break | ast.Return | ast.Raise | ast.Yield | ast.Await | ast.Delete)
            for p in parts
        )
        changed = _names(loop, ast.Store).union(
            *(
                _names(p, ast.Load)
                for p in parts
                if isinstance(p, ast.Subscript | ast.Attribute) and isinstance(p.ctx, ast.Store)
            ),
            *(_names(call.func, ast.Load) for call in calls if owner(call) == "method"),
        )
        is_simple = all(
            owner(c) != "builtin" or called(c) in ("len", "print", "max", "min", "sum", "abs")
            for c in calls
        )
        tests_state = any(
            isinstance(p, ast.Attribute) and p.attr not in ("shape", "size")
            for p in ast.walk(loop.test)
        )
        if is_simple and not (leaves or tests_state or changed & _names(loop.test, ast.Load)):
            return Finding(
                f"Nothing in the loop on line {loop.lineno} changes its test, {quote(loop.test)}.",
                loop.lineno,
            )
    return None


def early_return(attempt: Attempt) -> Finding | None:
    for function in _functions(attempt):
        for loop in (node for node in ast.walk(function) if isinstance(node, ast.For)):
            last = loop.body[-1]
            ends = (
                [last.body[-1], last.orelse[-1]]
                if isinstance(last, ast.If) and last.orelse
                else [last]
            )
            skips = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
            if all(isinstance(end, ast.Return) for end in ends) and not skips:
                line = ends[0].lineno
                return Finding(
                    (
                        f"The `return` on line {line} is inside the loop, "
                        "so the loop never gets past its first item."
                    ),
                    line,
                )
    return None


def unused_parameter(attempt: Attempt) -> Finding | None:
    solved = {n.name: n for n in attempt.solution.nodes if isinstance(n, ast.FunctionDef)}
    for function in _functions(attempt):
        if model := solved.get(function.name):
            updated = {
                n.target.id
                for n in ast.walk(function)
                if isinstance(n, ast.AugAssign) and isinstance(n.target, ast.Name)
            }
            unused = [
                f"`{ours.arg}`"
                for ours, theirs in zip(function.args.args, model.args.args, strict=False)
                if theirs.arg in _names(model, ast.Load)
                and ours.arg not in _names(function, ast.Load) | updated
            ]
            if unused:
                return Finding(f"`{function.name}` never uses {' or '.join(unused)}.")
    return None


def overwritten_parameter(attempt: Attempt) -> Finding | None:
    for function in _functions(attempt):
        unread = {parameter.arg for parameter in function.args.args}
        for statement in function.body:
            unread -= _names(statement, ast.Load)
            if isinstance(statement, ast.Assign) and (
                lost := unread & _names(statement, ast.Store)
            ):
                return Finding(
                    (
                        f"Line {statement.lineno} overwrites `{min(lost)}` before it is used, "
                        "so the value that the caller gave is lost."
                    ),
                    statement.lineno,
                )
    return None


def unused_result(attempt: Attempt) -> Finding | None:
    for function in _functions(attempt):
        for node in ast.walk(function):
            match node:
                case ast.Assign([ast.Name(name)]) if name not in _names(
                    attempt.code.tree, ast.Load
                ):
                    return Finding(
                        f"Line {node.lineno} works out `{name}`, but nothing uses it afterwards.",
                        node.lineno,
                    )
    return None


RULES = (early_return, overwritten_parameter, unused_parameter, unused_result)
