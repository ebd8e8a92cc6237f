"""Edits that add a step to the reader's code, or swap one, guided by the solution."""

import ast
import math
from collections.abc import Iterator

from livecells.kernel.advice.fault import quote
from livecells.kernel.checking.edits.code import Code, Edit, Splice, called
from livecells.kernel.checking.edits.pieces import HOLE, operations, pieces, templates, variables

_USUAL_STEPS = {
    f"np.sum({HOLE})": "On line $line, the numbers of $old are never added up.",
    f"{HOLE}.T": "On line $line, $old has its rows and columns the wrong way round. It needs `.T`.",
    f"{HOLE}[0]": "On line $line, what is needed is the first item of $old: put `[0]` after it.",
    f"list({HOLE})": "On line $line, $old has to be made into a list, with `list(…)`.",
    f"np.array({HOLE})": (
        "On line $line, $old has to be an array, which works number by number: $new."
    ),
    f"np.array({HOLE}, float)": (
        "On line $line, $old has to be an array of floats, to hold decimals: $new."
    ),
    f"{HOLE}[:, None]": "On line $line, $old has to be a column, to line up with the rows: $new.",
    f"np.all({HOLE})": (
        "On line $line, $old has an answer for each number. To ask whether all are true, use $new."
    ),
}


def steps(code: Code, solution: Code, most_operations: float = math.inf) -> Iterator[Edit]:
    """Those that change least come first."""
    places = [
        n
        for n in reversed(code.nodes)
        if code.is_value(n) and not isinstance(n, ast.Constant | ast.Tuple)
    ]
    borrowed = sorted(dict.fromkeys(templates(solution)), key=len)
    borrowed = [step for step in borrowed if operations(ast.parse(step)) <= most_operations]
    yield from _missing_terms(places, code, solution)
    yield from _missing_lines(code, solution)
    for step, why in _USUAL_STEPS.items():
        for node in places:
            if step == f"np.all({HOLE})" and not _has_test(node):
                continue
            edit = code.replace(node, step.replace(HOLE, code.of(node)), why)
            edit.may_lead = step == f"np.sum({HOLE})"
            yield edit
    costed = (pair for step in borrowed for pair in _applied(step, places, code))
    yield from (edit for _, edit in sorted(costed, key=lambda pair: pair[0]))


def _missing_terms(places: list[ast.AST], code: Code, solution: Code) -> Iterator[Edit]:
    used = {type(node) for node in ast.walk(solution.tree)}
    for kind, sign, verb in ((ast.Add, "+", "added to"), (ast.Mult, "*", "multiplied into")):
        for node in places if kind in used else ():
            for name in code.variables(node):
                if name not in variables(node):
                    why = f"On line $line, `{name}` still has to be {verb} $old."
                    yield code.replace(node, f"{code.of(node)} {sign} {name}", why)


def _missing_lines(code: Code, solution: Code) -> Iterator[Edit]:
    """Only lines that name or pick out a value. One that works something out would take over."""
    lines = [
        n
        for n in solution.nodes
        if isinstance(n, ast.Assign) and isinstance(n.value, ast.Name | ast.Subscript)
    ]
    for node in code.nodes:
        for line in lines if code.function_of(node) else ():
            if isinstance(node, ast.stmt) and variables(line) <= set(code.variables(node)):
                start, _ = code.span(node)
                text = f"{ast.unparse(line)}\n{' ' * node.col_offset}"
                why = f"A line is missing before line $line: {quote(line)}."
                yield Edit(why, node, [Splice(start, start, text)], may_lead=False)


def _applied(step: str, places: list[ast.AST], code: Code) -> Iterator[tuple[int, Edit]]:
    """The step around each value, and in place of each small step of the reader's."""
    tree = ast.parse(step)
    needs, size = variables(tree) - {HOLE}, operations(tree)
    for node in places:
        if not needs <= set(code.variables(node)):
            continue
        for part in filter(code.is_value, ast.walk(node)):
            dropped = operations(node) - operations(part)
            needs_a_name = step.count(HOLE) > 1 or f"len({HOLE})" in step
            repeats = needs_a_name and not isinstance(part, ast.Name)
            misfits = f"where({HOLE}," in step and not _has_test(part)
            if isinstance(part, ast.Constant) or misfits or repeats or dropped > 3:
                continue
            new = step.replace(HOLE, code.of(part))
            if part is node:
                yield (
                    size,
                    code.replace(
                        node, new, "A step is missing on line $line: $old should become $new."
                    ),
                )
            elif _keeps_the_work(node, variables(part) | needs, code):
                edit = code.replace(node, new, _why_swapped(node, step))
                edit.may_lead = False
                yield size + dropped, edit


def replacements(code: Code, solution: Code) -> Iterator[Edit]:
    """The smallest part that has to change. Swapping all of it would tell the reader nothing."""
    known = {ast.unparse(piece): piece for piece in pieces(solution) if variables(piece)}
    whole = operations(code.tree)
    for node in sorted(filter(code.is_value, code.nodes), key=operations):
        for text, piece in known.items():
            needs = variables(piece)
            fits = needs <= set(code.variables(node)) and operations(piece) <= operations(node) + 2
            if fits and operations(node) < whole and _keeps_the_work(node, needs, code):
                yield code.replace(node, text, _why_swapped(node, text))
    yield from _same_named_lines(code, solution)


def _same_named_lines(code: Code, solution: Code) -> Iterator[Edit]:
    """Several lines at once, where the reader has kept the solution's names."""

    def assignments(program: Code) -> dict[str, ast.expr]:
        return {
            ast.unparse(n.targets[0]): n.value for n in program.nodes if isinstance(n, ast.Assign)
        }

    ours, theirs = assignments(code), assignments(solution)
    edits = [
        code.replace(
            value,
            solution.of(theirs[name]),
            "On line $line, try $new in place of $old.",
        )
        for name, value in ours.items()
        if name in theirs and ast.dump(value) != ast.dump(theirs[name]) and variables(theirs[name])
    ]
    if 1 < len(edits) < 4:
        first, *rest = edits
        others = " and ".join(f"line {edit.node.lineno}" for edit in rest)
        splices = [splice for edit in edits for splice in edit.splices]
        yield Edit(
            f"{first.why} There is more to change on {others}.", first.node, splices, first.new
        )


def _why_swapped(node: ast.AST, new: str) -> str:
    """That a swap passes doesn't prove the old part wrong, so only what it does is claimed."""
    effect = _effect(node, new)
    but = f"$old {effect}. Your code" if effect else "your code"
    return f"On line $line, {but} passes with $new in place of {'that' if effect else '$old'}."


def _effect(node: ast.AST, new: str) -> str:
    match node:
        case ast.Compare() if not _has_test(ast.parse(new)):
            return "gives `True` or `False`"
        case ast.Subscript(slice=ast.Compare()):
            return "drops the entries that fail the test"
        case ast.Call() if called(node) in ("max", "min") and len(node.args) < 2:
            return f"picks out only the {'largest' if called(node) == 'max' else 'smallest'}"
    return ""


def _has_test(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Compare) for part in ast.walk(node))


def _keeps_the_work(node: ast.AST, kept: frozenset[str], code: Code) -> bool:
    """A change that just bypasses what the reader worked out would point at the wrong line."""
    if isinstance(code.parents.get(node), ast.For):
        return False
    function = code.function_of(node)
    given = {parameter.arg for parameter in function.args.args} if function else set()
    return (variables(node) & set(code.variables(node))) - given <= kept
