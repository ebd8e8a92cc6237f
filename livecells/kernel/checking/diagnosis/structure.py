"""What is plainly amiss in the code's text, whatever else may be."""

import ast
from collections.abc import Iterator

from livecells.kernel.advice.fault import quote
from livecells.kernel.checking.diagnosis.attempt import Attempt, Finding
from livecells.kernel.checking.edits.code import Code, called, owner
from livecells.kernel.checking.edits.operators import SIGNS

_OPERATIONS = {
    "multiplies": {"*", "@", "dot", "matmul", "multiply", "prod"},
    "takes powers": {"exp", "**"},
    "adds": {"+", "sum", "@", "dot", "matmul"},
    "divides": {"/", "//", "divide", "mean"},
}
_TRANSPARENT = {"", "-", "abs", "append", "array", "len", "max", "maximum", "min", "range", "zip"}


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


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
    for function in attempt.functions:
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
    for function in attempt.functions:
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
    for function in attempt.functions:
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
    for function in attempt.functions:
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


def unused_import(attempt: Attempt) -> Finding | None:
    needed = _names(attempt.solution.tree, ast.Load) - _names(attempt.code.tree, ast.Load)
    for node in attempt.code.nodes:
        if not isinstance(node, ast.ImportFrom):
            continue
        for alias in node.names:
            if alias.name in needed and not alias.asname:
                return Finding(f"Line {node.lineno} imports `{alias.name}`, but nothing uses it.")
    return None


def changed_loop_variable(attempt: Attempt) -> Finding | None:
    for loop in _loops(attempt):
        for node in ast.walk(loop):
            match node, loop.target:
                case ast.Assign([ast.Name(name)]), ast.Name(item) if name == item:
                    if not _is_read_after(name, node, attempt.code.function_of(loop) or loop):
                        return Finding(
                            f"Line {node.lineno} changes only the loop's own variable, `{name}`. "
                            f"That leaves {quote(loop.iter)} as it was.",
                            node.lineno,
                        )
    return None


def forgetful_loop(attempt: Attempt) -> Finding | None:
    """No pass hands anything on to the next."""
    for loop in _loops(attempt):
        if not all(isinstance(line, ast.Assign) and _is_plain(line) for line in loop.body):
            continue
        assigned: set[str] = set()
        read_first: set[str] = set()
        for line in loop.body:
            read_first |= _names(line, ast.Load) - assigned
            assigned |= _names(line, ast.Store)
        function = attempt.code.function_of(loop) or loop
        used = [name for name in sorted(assigned) if _is_read_after(name, loop, function)]
        if used and not read_first & (assigned - _names(loop.target, ast.Store)):
            return Finding(
                f"Each pass of the loop on line {loop.lineno} replaces `{used[0]}`, and uses "
                "nothing from the pass before. So only the last pass counts.",
                loop.lineno,
            )
    return None


def missing_operation(attempt: Attempt) -> Finding | None:
    """Only of code that calls nothing which might do it out of sight."""

    def words(code: Code) -> set[str]:
        signs = {SIGNS.get(type(node), "") for node in ast.walk(code.tree)}
        return signs | {called(node) for node in code.nodes} - code.functions

    ours, theirs = words(attempt.code), words(attempt.solution)
    if not attempt.case.error and ours <= _TRANSPARENT.union(*_OPERATIONS.values()):
        for verb, ways in _OPERATIONS.items():
            if theirs & ways and not ours & ways:
                return Finding(f"The solution {verb}, and nothing in your code does.")
    return None


def _loops(attempt: Attempt) -> Iterator[ast.For]:
    return (
        n for function in attempt.functions for n in ast.walk(function) if isinstance(n, ast.For)
    )


def _is_plain(line: ast.Assign) -> bool:
    return not any(
        isinstance(n, ast.Subscript | ast.Attribute) for t in line.targets for n in ast.walk(t)
    )


def _is_read_after(name: str, line: ast.stmt, scope: ast.AST) -> bool:
    reads = (n for n in ast.walk(scope) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
    return any(read.id == name and read.lineno > (line.end_lineno or 0) for read in reads)


RULES = (
    early_return,
    changed_loop_variable,
    forgetful_loop,
    overwritten_parameter,
    unused_parameter,
    unused_result,
    unused_import,
)
