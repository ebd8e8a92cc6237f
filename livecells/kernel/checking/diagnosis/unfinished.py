"""Answers that the check can't begin on."""

import ast
import inspect

from livecells.kernel.advice.names import nearest
from livecells.kernel.checking.diagnosis.attempt import Attempt, Finding
from livecells.kernel.errors import line_of
from livecells.kernel.pasted import readable


def _asked_for(attempt: Attempt) -> set[str]:
    return {name for outcome in attempt.wanted for name in outcome.step.names}


def missing_name(attempt: Attempt) -> Finding | None:
    error = attempt.case.error
    if not (isinstance(error, NameError) and error.name and line_of(error) is None):
        return None
    name, lacks = error.name, f"The check looks for the name `{error.name}`, which your code"
    functions = [node for node in attempt.code.nodes if isinstance(node, ast.FunctionDef)]
    for function in functions:
        if function.name == name and (outer := attempt.code.function_of(function)):
            return Finding(
                f"{lacks} defines inside `{outer.name}`. Start its `def` at the margin.",
                function.lineno,
            )
    spare = [
        f.name
        for f in functions
        if f.name in attempt.namespace and f.name not in _asked_for(attempt)
    ]
    called = {node.id for node in attempt.code.nodes if isinstance(node, ast.Name)}
    near = nearest(name, attempt.namespace.keys() - _asked_for(attempt))
    near = near or next((other for other in reversed(spare) if other not in called), None)
    return Finding(
        f"{lacks} lacks." + (f" You have `{near}`: is that the one to rename?" if near else "")
    )


def wrong_parameters(attempt: Attempt) -> Finding | None:
    error, call = attempt.case.error, attempt.case.step.call
    if not (
        isinstance(error, TypeError) and line_of(error) is None and call and attempt.goal.parameters
    ):
        return None
    name = ast.unparse(call.func)
    function = attempt.namespace.get(name)
    if name in attempt.namespace and not callable(function):
        return Finding(
            f"The check calls `{name}`, "
            "but your code gives that name to something that is no function."
        )
    if not inspect.isfunction(function):
        return None
    return Finding(
        f"The check calls `{name}({', '.join(attempt.goal.parameters)})`, but yours is "
        f"`{name}{inspect.signature(function)}`. It must take the same parameters.",
        function.__code__.co_firstlineno,
    )


def placeholder(attempt: Attempt) -> Finding | None:
    for node in attempt.code.nodes:
        match node:
            case ast.FunctionDef(name, body=[ast.Expr(ast.Constant(value)) as only]) if (
                value is ...
            ):
                if name in attempt.case.step.names and _is_last_of_its_name(node, attempt):
                    return Finding(
                        f"`{name}` holds only `...` so far. Put your own code in its place.",
                        only.lineno,
                    )
    if attempt.case.value is ...:
        return Finding("The `...` is still there. Put your own code in its place.")
    return None


def _is_last_of_its_name(function: ast.FunctionDef, attempt: Attempt) -> bool:
    code = getattr(attempt.namespace.get(function.name), "__code__", None)
    return getattr(code, "co_firstlineno", None) == function.lineno


def untouched(attempt: Attempt) -> Finding | None:
    starter = attempt.bench.check.get("starter")
    if starter is not None and ast.dump(ast.parse(readable(starter))) == ast.dump(
        attempt.code.tree
    ):
        return Finding("The code is still as it began. Here is a case that it gets wrong.")
    return None


RULES = (missing_name, wrong_parameters, placeholder, untouched)
