"""Slips in calls."""

import ast
from collections.abc import Iterator

from livecells.kernel.advice.fault import quote
from livecells.kernel.checking.edits.code import Code, Edit, called, operands, owner

REDUCTIONS = ("max", "min", "sum", "mean", "any", "all", "argmax", "argmin")
_MEANINGS = {
    "max": "gives the largest number",
    "min": "gives the smallest number",
    "sum": "adds the numbers up",
    "mean": "gives the mean",
    "prod": "multiplies the numbers together",
    "argmax": "gives the position of the largest number",
    "argmin": "gives the position of the smallest number",
    "any": "asks whether at least one is true",
    "all": "asks whether every one is true",
    "maximum": "keeps the larger of each pair",
    "minimum": "keeps the smaller of each pair",
    "exp": "gives powers of e",
    "log": "gives logarithms",
    "triu": "keeps the triangle above the diagonal",
    "tril": "keeps the triangle below the diagonal",
    "append": "adds its argument as one item",
    "extend": "adds each item of its argument",
}
_CONFUSED = (
    ("max", "min", "sum", "mean", "argmax", "argmin", "prod"),
    ("any", "all"),
    ("maximum", "minimum"),
    ("exp", "log"),
    ("triu", "tril"),
    ("append", "extend"),
)
_EFFECTS = {
    "round": "rounds the value",
    "around": "rounds the value",
    "int": "cuts off the decimals",
    "astype": "changes the type of the numbers",
    "abs": "turns negative numbers positive",
    "absolute": "turns negative numbers positive",
    "str": "turns the value into text",
    "flatten": "puts all the numbers in one row",
    "ravel": "puts all the numbers in one row",
    "len": "counts the items",
    "sorted": "changes the order",
} | {name: _MEANINGS[name] for name in ("sum", "mean", "argmax", "any", "all")}


def brackets(node: ast.AST, code: Code) -> Iterator[Edit]:
    match node:
        case ast.Attribute() if code.is_value(node):
            why = (
                "On line $line, $old is a function that is never called. It needs its brackets: "
                "$new."
            )
            yield code.replace(node, f"{code.of(node)}()", why)
        case ast.Name(name) if code.is_value(node) and name in code.functions:
            for argument in code.variables(node):
                why = (
                    "On line $line, $old is a function that is never called. "
                    "Give it its argument: $new."
                )
                yield code.replace(node, f"{name}({argument})", why)
        case ast.Call(func=ast.Attribute() as attribute, args=[], keywords=[]):
            why = "On line $line, $new is a value, not a function. Drop the `()`."
            yield code.replace(node, code.of(attribute), why)
        case ast.Call(func=function, args=[argument], keywords=[]):
            left, right = code.of(function), code.of(argument)
            if not isinstance(function, ast.Attribute):
                why = (
                    "On line $line, Python reads $old as a call. To multiply, write the `*`: $new."
                )
                yield code.replace(node, f"{left} * {right}", why)
            why = "On line $line, $old has round brackets, which call. To pick an item, write $new."
            yield code.replace(node, f"{left}[{right}]", why)
        case ast.Subscript(value=function, slice=argument) if code.is_value(argument):
            why = "On line $line, $old has square brackets. A call takes round ones: $new."
            yield code.replace(node, f"{code.of(function)}({code.of(argument)})", why)


def confusions(node: ast.AST, code: Code) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    name, kind, function = called(node), owner(node), quote(node.func)
    arguments = ", ".join(map(code.of, [*operands(node), *node.keywords]))
    if kind == "math":
        why = f"On line $line, {function} takes only one number. `np.{name}` takes an array."
        yield code.replace(node, f"np.{name}({arguments})", why)
    if name in ("max", "min") and len(operands(node)) == 2:
        does = (
            f"Python's {function} picks one of two single values"
            if kind == "builtin"
            else f"{function} {_MEANINGS[name]} in an array, and takes the next argument as an axis"
        )
        why = f"On line $line, {does}. To compare number by number, use `np.{name}imum`."
        yield code.replace(node, f"np.{name}imum({arguments})", why)
    if name in ("maximum", "minimum") and len(node.args) == 1:
        why = (
            f"On line $line, {function} compares two values, number by number. "
            f"It is `np.{name[:3]}` that {_MEANINGS[name[:3]]} in one array."
        )
        yield code.replace(node, f"np.{name[:3]}({arguments})", why)
    if name in ("where", "nonzero", "argwhere") and len(operands(node)) == 1:
        gives = (
            "a row for each position"
            if name == "argwhere"
            else "a tuple, with one array for each axis"
        )
        pick = "[:, 0]" if name == "argwhere" else "[0]"
        why = (
            f"On line $line, {function} gives {gives}. Put `{pick}` after it, "
            "for the positions alone."
        )
        yield code.replace(node, f"{code.of(node)}{pick}", why)
    if name in ("triu", "tril") and len(node.args) == 1 and not node.keywords:
        why = f"On line $line, {function} keeps the diagonal too. To leave it out, write $new."
        yield code.replace(node, f"np.{name}({arguments}, k={1 if name == 'triu' else -1})", why)
    for other in (o for group in _CONFUSED if name in group for o in group if o != name):
        why = (
            f"On line $line, `{name}` {_MEANINGS[name]}. "
            f"This needs `{other}`, which {_MEANINGS[other]}."
        )
        if isinstance(node.func, ast.Attribute):
            yield code.replace(node.func, f"{code.of(node.func.value)}.{other}", why)
        else:
            yield code.replace(node.func, other, why)


def axes(node: ast.AST, code: Code) -> Iterator[Edit]:
    if not (isinstance(node, ast.Call) and called(node) in REDUCTIONS and operands(node)):
        return
    array, *rest = operands(node)
    if rest and owner(node) == "builtin":
        return
    named = {keyword.arg: keyword.value for keyword in node.keywords}
    if named.keys() - {"axis", "keepdims"} or any(isinstance(v, ast.Name) for v in named.values()):
        return
    given = rest[0] if rest else named.get("axis")
    old, kept = (
        ast.unparse(given) if given else None,
        getattr(named.get("keepdims"), "value", False),
    )
    ways = {"0": "down each column", "1": "along each row", "-1": "along each row"}
    for axis, keep in [(a, k) for k in (kept, not kept) for a in (old, "1", "0", None)]:
        if (axis, keep) == (old, kept) and owner(node) != "builtin":
            continue
        options = ", ".join([f"axis={axis}"] * (axis is not None) + ["keepdims=True"] * keep)
        way = ways.get(axis or "", "over the whole array")
        if owner(node) == "builtin":
            how = f"with NumPy and `{options}`" if options else "with NumPy"
            why = (
                f"On line $line, $old is Python's own, which has no axes. Work {way}, {how}: $new."
            )
        elif axis != old:
            now = ways.get(old, f"along axis {old}") if old else "over the whole array"
            advice = f"with `{options}`" if axis else "with no `axis`"
            why = f"On line $line, $old works {now}. It should work {way}, {advice}."
        elif keep:
            why = (
                "On line $line, $old drops the axis that it works along, so its result no longer "
                "lines up with the array that it came from. Add `keepdims=True`."
            )
        else:
            why = "On line $line, `keepdims` leaves an extra axis in $old. Take it out."
        if owner(node) == "method":
            yield code.replace(node, f"{code.of(array)}.{called(node)}({options})", why)
        else:
            yield code.replace(node, f"np.{called(node)}({code.of(array)}, {options})", why)


def needless(node: ast.AST, code: Code) -> Iterator[Edit]:
    if isinstance(node, ast.Call):
        effect = _EFFECTS.get(called(node))
        what = f"`{called(node)}` {effect}" if effect else "$old is a step too many"
        why = f"On line $line, {what}. What is needed there is $new, just as it is."
        for operand in filter(code.is_value, operands(node)[:3]):
            if not isinstance(operand, ast.Constant):
                edit = code.replace(node, code.of(operand), why)
                edit.may_lead = bool(effect)  # any other may just be hiding the call's own error
                yield edit
    match node:
        case ast.List(elts=[item]) | ast.Tuple(elts=[item]) if code.is_value(node):
            why = "On line $line, $old wraps the value in one more layer. Use $new itself."
            yield code.replace(node, code.of(item), why)
        case ast.Tuple(elts=[_, *_] as items) if isinstance(code.parents[node], ast.Return):
            for item in items:
                why = f"Line $line returns {len(items)} values. Only $new is wanted."
                yield code.replace(node, code.of(item), why)
        case ast.Tuple(elts=[item, _]) if code.is_value(node):
            why = "On line $line, the comma in $old makes a pair. Only $new is wanted."
            yield code.replace(node, code.of(item), why)
