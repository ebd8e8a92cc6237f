"""Arrays whose shapes don't fit, and arrays where Python wants one number."""

import ast
from typing import Any

import numpy as np

from livecells.kernel.advice.fault import Fault, is_array, is_number, kind_of, quote


def _shape(value: Any) -> tuple[int, ...] | None:
    try:
        return np.shape(value) if isinstance(value, np.ndarray | list) or is_number(value) else None
    except ValueError:  # ragged
        return None


def _sides(fault: Fault, *functions: str) -> tuple[ast.expr, ast.expr] | None:
    match fault.node:
        case (
            ast.BinOp(left, _, right)
            | ast.AugAssign(left, _, right)
            | ast.Compare(left, _, [right])
        ):
            return left, right
        case ast.Call(ast.Attribute(attr=name), [left, right]) if name in functions:
            return left, right
        case ast.Call(ast.Attribute(left, name), [right]) if name in functions:
            return left, right
    return None


def ambiguous_truth(fault: Fault) -> str | None:
    if not (fault.is_a(ValueError) and "truth value of an" in fault.message):
        return None
    match fault.node:
        case ast.Call(ast.Name("max" | "min" as name), [_, _, *_] as arguments):
            arrays = [
                f"{quote(a)} is {kind_of(fault.peek(a))}"
                for a in arguments
                if is_array(fault.peek(a))
            ]
            return (
                f"{fault.at}, Python's `{name}` picks one of its arguments, and can't choose when "
                f"{arrays[0] if arrays else 'one is an array'}. "
                f"`np.{name}imum` compares number by number."
            )
        case ast.Call(ast.Name("max" | "min" | "any" | "all" as name)):
            return (
                f"{fault.at}, Python's `{name}` needs single values, but was given whole rows. "
                f"Use `np.{name}`, with an `axis` for one result from each row or column."
            )
        case ast.Call():
            return None
    return (
        f"{fault.at}, Python needs one `True` or `False`, but the test is on a whole array, with "
        "an answer for each number. To choose number by number, use `np.where(test, a, b)`. "
        "For one answer, use `.all()` or `.any()` on the test."
    )


def one_number_only(fault: Fault) -> str | None:
    if fault.is_a(TypeError) and isinstance(fault.node, ast.Call) and len(fault.node.args) == 1:
        function, argument = fault.peek(fault.node.func), fault.node.args[0]
        given = fault.peek(argument)
        if getattr(function, "__module__", None) == "math" and (
            is_array(given) or "array" in fault.message
        ):
            name = function.__name__
            instead = f" `np.{name}` works on every number of an array." if name in vars(np) else ""
            return (
                f"{fault.at}, {quote(fault.node.func)} takes one number, "
                f"but {quote(argument)} is an array.{instead}"
            )
        if (function is float or function is int) and is_array(given):
            return (
                f"{fault.at}, {quote(fault.node.func)} takes one number, "
                f"but {quote(argument)} is {kind_of(given)}."
            )
    return None


def misfit_product(fault: Fault) -> str | None:
    sides = _sides(fault, "dot", "matmul")
    if not (
        fault.is_a(ValueError)
        and sides
        and ("matmul" in fault.message or "not aligned" in fault.message)
    ):
        return None
    rule = "The last size on the left must equal the first size on the right."
    a, b = (_shape(fault.peek(side)) for side in sides)
    if () in (a, b):
        return (
            f"{fault.at}, {quote(sides[a != ()])} is a single number, and `@` needs arrays. "
            "To multiply by a number, use `*`."
        )
    if a is None or b is None or len(b) > 2 or a[-1] == b[0]:
        return f"{fault.at}, the two sides of the product {quote(fault.node)} don't fit each other."
    turned = ast.Attribute(sides[1], "T")
    could_turn = len(a) == len(b) == 2 and a[1] == b[1] and getattr(sides[1], "attr", "") != "T"
    fits = f" The transpose, {quote(turned)}, would fit." if could_turn else ""
    return (
        f"{fault.at}, the product needs sizes that fit, but {quote(sides[0])} has shape `{a}` and "
        f"{quote(sides[1])} has shape `{b}`. {rule} Here they are {a[-1]} and {b[0]}.{fits}"
    )


def misfit_broadcast(fault: Fault) -> str | None:
    sides = _sides(fault, "maximum", "minimum", "add", "subtract", "multiply", "divide")
    if not (fault.is_a(ValueError) and "broadcast" in fault.message):
        return None
    a, b = [_shape(fault.peek(side)) for side in sides] if sides else (None, None)
    if not sides or a is None or b is None:
        return f"{fault.at}, arrays are paired number by number, but their shapes don't fit."
    shapes = f"{fault.at}, {quote(sides[0])} has shape `{a}` and {quote(sides[1])} has shape `{b}`."
    if isinstance(fault.node, ast.AugAssign):
        return f"{shapes} An update in place must fit the shape on the left."
    advice = ""
    if len(a) == 2 and b == a[:1]:
        advice = " One number for each row needs shape `({}, 1)`".format(*b)
        reduces = isinstance(sides[1], ast.Call) and any(k.arg == "axis" for k in sides[1].keywords)
        advice += ", which `keepdims=True` keeps." if reduces else "."
    return (
        f"{shapes} To pair their numbers, NumPy lines shapes up from the right, and the sizes must "
        f"be equal, or 1.{advice}"
    )


def missing_axis(fault: Fault) -> str | None:
    error = fault.error
    if not (
        fault.is_direct and isinstance(error, np.exceptions.AxisError) and error.ndim is not None
    ):
        return None
    has = {0: "a single number, which has no axis", 1: "a vector, whose only axis is 0"}
    what = has.get(error.ndim, f"an array whose axes are 0 to {error.ndim - 1}")
    return f"{fault.at}, `axis={error.axis}` is asked of {what}."


def array_function_misused(fault: Fault) -> str | None:
    if not (fault.is_a(TypeError, ValueError) and isinstance(fault.node, ast.Call)):
        return None
    function, arguments = fault.peek(fault.node.func), fault.node.args
    name = getattr(function, "__name__", "")
    if not callable(function):
        return None
    if "inhomogeneous" in fault.message:
        return f"{fault.at}, NumPy can't make one array from parts of different shapes."
    if function is vars(np).get(name):
        if name == "array" and len(arguments) > 1:
            return f"{fault.at}, `np.array` takes all its numbers as one list: `np.array([1, 2])`."
        if name in ("zeros", "ones") and len(arguments) > 1 and is_number(fault.peek(arguments[1])):
            return f"{fault.at}, the shape goes in brackets of its own: `np.{name}((2, 3))`."
        if name in ("max", "min") and len(arguments) == 2 and isinstance(fault.error, TypeError):
            return (
                f"{fault.at}, `np.{name}` takes its second argument as an axis. "
                f"To compare two values number by number, use `np.{name}imum`."
            )
        if name in ("maximum", "minimum") and len(arguments) == 1:
            return (
                f"{fault.at}, `np.{name}` compares two values, and was given one. "
                f"Give it the other, or use `np.{name[:3]}` to search one array."
            )
    elif function in (max, min, sum, any, all) and "keyword argument" in fault.message:
        options = {keyword.arg for keyword in fault.node.keywords}
        if options & {"axis", "keepdims"}:
            return f"{fault.at}, Python's own `{name}` knows nothing of axes. Use `np.{name}`."
    return None


RULES = (
    ambiguous_truth,
    one_number_only,
    misfit_product,
    misfit_broadcast,
    missing_axis,
    array_function_misused,
)
