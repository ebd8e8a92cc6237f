"""Code that was written for one example, where the cases come in several sizes."""

import ast

from livecells.kernel.advice.fault import quote
from livecells.kernel.checking.diagnosis.attempt import Attempt, Finding
from livecells.kernel.checking.edits.code import called
from livecells.kernel.checking.values import as_numbers, parts_of

_TAKE_A_SIZE = ("range", "zeros", "ones", "empty", "eye", "tri", "reshape")


def one_size(attempt: Attempt) -> Finding | None:
    solution = ast.unparse(attempt.solution.tree)
    for function in attempt.functions:
        varying = _varying(function, attempt)
        for name, axes in varying.items():
            for axis in axes:
                if picks := _fixed_picks(function, name, axis, attempt):
                    return Finding(
                        f"`{function.name}` reads only {' and '.join(picks)}, "
                        f"but `{name}` can be of any size."
                    )
        for node in ast.walk(function) if varying else ():
            if (said := _fixed(node, varying)) and ast.unparse(node) not in solution:
                assert isinstance(node, ast.expr | ast.stmt)
                return Finding(f"On line {node.lineno}, {said}", node.lineno)
    return None


def _varying(function: ast.FunctionDef, attempt: Attempt) -> dict[str, list[int]]:
    """The parameters whose size differs from case to case, and along which axes."""
    calls = [o.arguments for o in attempt.wanted if function.name in o.step.names]
    found = {}
    for number, parameter in enumerate(function.args.args):
        shapes = [_shape(given[number]) for given in calls if number < len(given)]
        if axes := [i for i, sizes in enumerate(zip(*shapes, strict=False)) if len({*sizes}) > 1]:
            found[parameter.arg] = axes
    return found


def _shape(value: object) -> tuple[int, ...]:
    numbers = as_numbers(value)
    return (len(parts_of(value) or ()),) if numbers is None else numbers.shape


def _fixed_picks(function: ast.FunctionDef, name: str, axis: int, attempt: Attempt) -> list[str]:
    """Every use of the name, if each picks a fixed place along the axis."""
    picks = set()
    for use in (n for n in ast.walk(function) if isinstance(n, ast.Name) and n.id == name):
        if not isinstance(pick := attempt.code.parents[use], ast.Subscript):
            return []
        places = pick.slice.elts if isinstance(pick.slice, ast.Tuple) else [pick.slice]
        if axis >= len(places) or not isinstance(places[axis], ast.Constant):
            return []
        picks.add(quote(pick))
    return sorted(picks)


def _fixed(node: ast.AST, varying: dict[str, list[int]]) -> str | None:
    but = "but the cases come in several sizes."
    match node:
        case ast.Assign([ast.Tuple(names)], ast.Name(name)) if 0 in varying.get(name, ()):
            if not any(isinstance(part, ast.Starred) for part in names):
                return f"`{name}` is split into exactly {len(names)}, but it can be of any length."
        case ast.Call(
            args=[ast.Constant(int(size)) | ast.Tuple([ast.Constant(int(size)), *_]), *_]
        ):
            if size > 1 and called(node) in _TAKE_A_SIZE:
                return f"{quote(node)} has a fixed size, {but}"
        case ast.List([_, _, *_]) if not any(isinstance(n, ast.Name) for n in ast.walk(node)):
            return f"{quote(node)} holds fixed numbers, {but}"
    return None
