"""Slips with operators."""

import ast
from collections.abc import Iterator

from livecells.kernel.advice.fault import quote
from livecells.kernel.checking.edits.code import Code, Edit, called, operands

SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.MatMult: "@",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitXor: "^",
    ast.BitAnd: "&",
    ast.BitOr: "|",
}
_COMPARISONS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_MISTAKEN = {
    ("*", "@"): "$old multiplies number by number, and adds nothing up. This needs the product `@`",
    ("@", "*"): "$old is a product of vectors or matrices. To multiply number by number, use `*`",
    ("^", "**"): "`^` is not a power in Python. Write `**`",
    ("//", "/"): "`//` rounds down. Use `/`",
    ("/", "//"): "`/` keeps the decimals. Use `//`",
    ("%", "/"): "`%` gives the remainder. Use `/`",
    ("+", "-"): "$old adds, where it should subtract",
    ("-", "+"): "$old subtracts, where it should add",
    ("+", "*"): "$old adds, where it should multiply",
    ("+", "@"): "$old adds, where it should take the product `@`",
    ("*", "+"): "$old multiplies, where it should add",
    ("*", "/"): "$old multiplies, where it should divide",
    ("/", "*"): "$old divides, where it should multiply",
    ("/", "-"): "$old divides, where it should subtract",
    ("-", "/"): "$old subtracts, where it should divide",
    ("**", "*"): "$old is a power. To multiply, use one `*`",
    ("&", "|"): "$old needs both to be true, where either should do",
    ("|", "&"): "$old needs only one to be true, where it should need both",
}


def _factors(node: ast.AST) -> tuple[ast.expr, ast.expr] | None:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult):
        return node.left, node.right
    if (
        isinstance(node, ast.Call)
        and called(node) in ("dot", "matmul")
        and len(operands(node)) == 2
    ):
        return operands(node)[0], operands(node)[1]
    return None


def products(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.Attribute(value=matrix, attr="T"):
            why = (
                "On line $line, $old swaps the rows and the columns. This needs $new, with no `.T`."
            )
            yield code.replace(node, code.of(matrix), why)
    if not (factors := _factors(node)):
        return
    left, right = factors
    why = (
        "On line $line, $old is in the wrong order, and in a matrix product the order matters: "
        "$new."
    )
    yield code.replace(node, f"{code.of(right)} @ {code.of(left)}", why)
    rule = "A product pairs each row on its left with each column on its right."
    for matrix, need in ((right, "its rows as columns"), (left, "its columns as rows")):
        why = f"On line $line, $old needs its transpose, $new, which has {need}. {rule}"
        yield code.replace(matrix, f"{code.of(matrix)}.T", why)
    why = f"On line $line, $old needs the other order, and a transpose: $new. {rule}"
    yield code.replace(node, f"{code.of(right)} @ {code.of(left)}.T", why)


def grouping(node: ast.AST, code: Code) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp) and (outer := SIGNS.get(type(node.op))):
        left, right = node.left, node.right
        if isinstance(left, ast.BinOp) and (inner := SIGNS.get(type(left.op))):
            why = (
                f"On line $line, Python works out {quote(left)} first. Brackets change that: $new."
            )
            new = f"{code.of(left.left)} {inner} ({code.of(left.right)} {outer} {code.of(right)})"
            yield code.replace(node, new, why)
        if isinstance(right, ast.BinOp) and (inner := SIGNS.get(type(right.op))):
            why = f"On line $line, Python works out {quote(right)} first. The order should be $new."
            new = f"({code.of(left)} {outer} {code.of(right.left)}) {inner} {code.of(right.right)}"
            yield code.replace(node, new, why)
        for inside in filter(code.is_value, operands(left) if isinstance(left, ast.Call) else []):
            why = (
                f"On line $line, {quote(right)} comes in after `{called(left)}`. "
                "It belongs inside: $new."
            )
            within = f"({code.of(inside)} {outer} {code.of(right)})"
            yield code.replace(node, _with(left, inside, within, code), why)
    # Through one call, or two, as in `np.maximum(w + b, 0).sum()`.
    outer_operands = operands(node) if isinstance(node, ast.Call) else []
    deeper = [o for call in outer_operands if isinstance(call, ast.Call) for o in operands(call)]
    for inside in outer_operands + deeper:
        if isinstance(inside, ast.BinOp) and (sign := SIGNS.get(type(inside.op))):
            why = (
                f"On line $line, {quote(inside.right)} is inside "
                f"`{called(code.parents[inside]) or called(node)}`. "
                "It belongs after it: $new."
            )
            without = _with(node, inside, code.of(inside.left), code)
            yield code.replace(node, f"{without} {sign} {code.of(inside.right)}", why)


def _with(whole: ast.AST, part: ast.AST, new: str, code: Code) -> str:
    (start, end), (first, last) = code.span(whole), code.span(part)
    return f"({code.text[start:first]}{new}{code.text[last:end]})"


def lookalikes(node: ast.AST, code: Code) -> Iterator[Edit]:
    if not isinstance(node, ast.BinOp):
        return
    for (old, new), why in _MISTAKEN.items():
        if old == SIGNS.get(type(node.op)):
            # `^` binds more loosely than a power, so its neighbours must be read afresh.
            ends = code.span(node.left)[1], code.span(node.right)[0]
            start, end = code.span(node)
            between = code.text[ends[0] : ends[1]].replace(old, new, 1)
            text = code.text[start : ends[0]] + between + code.text[ends[1] : end]
            yield code.replace(node, text, f"On line $line, {why}.")
    if isinstance(node.op, ast.Mult):
        left, right = code.of(node.left), code.of(node.right)
        for product in (f"{right} @ {left}", f"{left} @ {right}.T"):
            yield code.replace(node, product, f"On line $line, {_MISTAKEN['*', '@']}: $new.")


def comparisons(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.Compare(left, [op], [right]) if type(op) in _COMPARISONS:
            old = _COMPARISONS[type(op)]
            for new in sorted(
                set(_COMPARISONS.values()) - {old}, key=lambda s: (s[0] != old[0], s)
            ):
                if new[0] == old[0]:
                    verb = "leaves out" if "=" in new else "takes in"
                    fault = f"{verb} the case where the two are equal"
                else:
                    fault = (
                        "is the wrong way round"
                        if {old[0], new[0]} == {"<", ">"}
                        else "is the wrong test"
                    )
                why = f"On line $line, $old {fault}. It should be $new."
                edit = code.replace(node, f"{code.of(left)} {new} {code.of(right)}", why)
                edit.may_lead = new != "!="
                yield edit
        case ast.BoolOp(op, values):
            old, new = ("and", "or") if isinstance(op, ast.And) else ("or", "and")
            why = f"On line $line, `{old}` should be `{new}`."
            yield code.replace(node, f" {new} ".join(map(code.of, values)), why)


def order(node: ast.AST, code: Code) -> Iterator[Edit]:
    why = "On line $line, the parts of $old are in the wrong order. It should be $new."
    match node:
        case ast.BinOp(left, ast.Sub() | ast.Div() | ast.FloorDiv() as op, right):
            yield code.replace(node, f"{code.of(right)} {SIGNS[type(op)]} {code.of(left)}", why)
        case ast.Tuple([first, second]) if not isinstance(code.parents[node], ast.Subscript):
            yield code.replace(node, f"{code.of(second)}, {code.of(first)}", why)
        case ast.Call(function, [*others, first, second], []) if called(node) != "range":
            arguments = ", ".join(map(code.of, [*others, second, first]))
            yield code.replace(node, f"{code.of(function)}({arguments})", why)


def needless(node: ast.AST, code: Code) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp):
        for kept, dropped in ((node.left, node.right), (node.right, node.left)):
            why = f"On line $line, {quote(dropped)} doesn't belong in $old."
            yield code.replace(node, code.of(kept), why)
