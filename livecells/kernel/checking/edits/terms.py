"""Slips in single names and numbers."""

import ast
import math
from collections.abc import Iterator

from livecells.kernel.advice.fault import quote
from livecells.kernel.checking.edits.code import Code, Edit, called


def names(node: ast.AST, code: Code) -> Iterator[Edit]:
    if not code.is_value(node):
        return
    match node:
        case ast.Name(id=old):
            for name in code.variables(node):
                if name != old:
                    yield code.replace(
                        node, name, f"Line $line uses `{old}` where it needs `{name}`."
                    )
        case ast.Constant(value=int() | float()) if code.function_of(node):
            for name in code.variables(node):
                why = f"Line $line has a fixed number, $old, where it needs `{name}`."
                yield code.replace(node, name, why)


def signs(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            yield code.replace(
                node, code.of(operand), "On line $line, $old should have no minus sign."
            )
        case ast.UnaryOp(ast.Not() | ast.Invert(), operand):
            why = "On line $line, $old is the opposite of what is needed."
            yield code.replace(node, code.of(operand), why)
        case ast.Name() | ast.Call() | ast.Constant(value=int() | float()) if code.is_value(node):
            parent = code.parents[node]
            would_cancel = isinstance(parent, ast.UnaryOp) or _has_negated_factor(parent)
            if not would_cancel and called(parent) != "range":
                yield code.replace(
                    node, f"-{code.of(node)}", "On line $line, $old lacks a minus sign."
                )


def _has_negated_factor(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(left, ast.Mult() | ast.Div() | ast.MatMult(), right):
            return isinstance(left, ast.UnaryOp) or isinstance(right, ast.UnaryOp)
    return False


def off_by_one(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.BinOp(rest, ast.Add() | ast.Sub(), ast.Constant(1)):
            yield code.replace(node, code.of(rest), "On line $line, $old should be just $new.")
        case ast.Subscript(slice=index):
            for part in (n for n in ast.walk(index) if isinstance(n, ast.Slice)):
                for end, verb in ((part.lower, "starts"), (part.upper, "stops")):
                    if end is None:
                        continue
                    for step, when in (("+ 1", "early"), ("- 1", "late")):
                        why = f"On line $line, {quote(node)} {verb} one place too {when}: at $old, "
                        yield code.replace(end, f"{code.of(end)} {step}", why + "not $new.")
        case ast.Call(args=[*starts, stop]) if called(node) == "range":
            for step, fault in (("- 1", "goes one step too far"), ("+ 1", "stops one step early")):
                why = f"On line $line, the `range` {fault}. It should stop at $new."
                yield code.replace(stop, f"{code.of(stop)} {step}", why)
            if len(starts) == 1:
                why = "On line $line, $old skips the start. Python counts from 0: $new."
                yield code.replace(node, f"range({code.of(stop)})", why)
            if len(starts) < 2:
                later = f"{code.of(starts[0])} + 1" if starts else "1"
                why = "On line $line, $old starts one step early. It should be $new."
                yield code.replace(node, f"range({later}, {code.of(stop)})", why)


def positions(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.Name(name) if code.is_value(node):
            for loop in code.ancestors(node):
                if isinstance(loop, ast.For) and isinstance(loop.target, ast.Name):
                    why = f"Line $line uses the whole of `{name}`. This pass needs only $new."
                    yield code.replace(node, f"{name}[{loop.target.id}]", why)
                    for items in code.variables(node) if name == loop.target.id else ():
                        why = f"Line $line uses the position, `{name}`, not the item there, $new."
                        yield code.replace(node, f"{items}[{name}]", why)
        case ast.Subscript(whole, ast.Slice()) if code.is_value(node):
            why = "On line $line, $old takes the wrong part. It should be $new."
            for part in ("", "[1:]", "[:-1]", "[:1]", "[-1:]"):
                yield code.replace(node, code.of(whole) + part, why)
        case ast.Subscript(ast.Attribute(table, "shape"), ast.Constant(0 | 1 as which)):
            counts, axis = ("rows", "columns"), 1 if which else 0
            why = (
                f"On line $line, $old counts the {counts[axis]}. "
                f"This needs the {counts[1 - axis]}, $new."
            )
            yield code.replace(node, f"{code.of(table)}.shape[{1 - axis}]", why)
        case ast.Subscript(whole, ast.Tuple([first, second])) if code.is_value(node):
            why = (
                "On line $line, $old has its indices the wrong way round. The row comes first: "
                "$new."
            )
            yield code.replace(
                node, f"{code.of(whole)}[{ast.unparse(second)}, {ast.unparse(first)}]", why
            )
        case ast.Subscript(whole, index) if code.is_value(node) and code.is_value(index):
            why = "On line $line, $old is the wrong item. It should be $new."
            shifted = [f"{code.of(index)} + 1", f"{code.of(index)} - 1"]
            for other in ["0", "-1", *([] if isinstance(index, ast.Constant) else shifted)]:
                yield code.replace(node, f"{code.of(whole)}[{other}]", why)
            why = "On line $line, $old is a row. This needs a column: $new."
            yield code.replace(node, f"{code.of(whole)}[:, {code.of(index)}]", why)
            why = "On line $line, $old takes only one item. This needs the whole of $new."
            yield code.replace(node, code.of(whole), why)
        case ast.Call(ast.Name("len"), [table]):
            why = "On line $line, $old counts the rows. This needs the number of columns, $new."
            yield code.replace(node, f"{code.of(table)}.shape[1]", why)
            why = "On line $line, $old is one past the last position. It should be $new."
            yield code.replace(node, f"{code.of(node)} - 1", why)


def _starts_a_loop(value: ast.expr, code: Code) -> bool:
    """Whether a variable is given this value, and a later loop may replace it."""
    match code.parents[value]:
        case ast.Assign([ast.Name(name)]):
            loops = (n for n in code.nodes if isinstance(n, ast.For) and n.lineno > value.lineno)
            return any(
                isinstance(part, ast.Assign) and ast.unparse(part.targets[0]) == name
                for loop in loops
                for part in ast.walk(loop)
            )
    return False


def constants(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.Constant(value=bool(truth)):
            yield code.replace(node, str(not truth), "On line $line, $old should be $new.")
        case ast.Constant(value=int(number) | float(number)):
            for name, exact in (("e", math.e), ("pi", math.pi)):
                if abs(number - exact) < 0.05:
                    why = f"On line $line, $old is only roughly {name}. Use `np.{name}`."
                    yield code.replace(node, f"np.{name}", why)
            if number == 0 and _starts_a_loop(node, code):
                why = "On line $line, starting from 0 hides every negative number. Start from $new."
                yield code.replace(node, "float('-inf')", why)
            for other in dict.fromkeys([0, 1, number - 1, number + 1, "-np.inf"]):
                if other != number:
                    yield code.replace(
                        node, str(other), f"On line $line, try `{other}` in place of $old."
                    )
