"""Values of the wrong kind, and places that don't exist."""

import ast
import re

from livecells.kernel.advice.fault import (
    UNKNOWN,
    Fault,
    is_array,
    is_function,
    is_number,
    kind_of,
    quote,
)


def _inputs(node: ast.AST) -> list[ast.expr]:
    match node:
        case (
            ast.BinOp(left, _, right)
            | ast.AugAssign(left, _, right)
            | ast.Compare(left, _, [right])
        ):
            return [left, right]
        case ast.UnaryOp(_, operand) | ast.Subscript(operand):
            return [operand]
        case ast.Call(_, arguments):
            return arguments
    return []


def not_a_value(fault: Fault) -> str | None:
    for node in _inputs(fault.node) if fault.is_a(TypeError) else []:
        value = fault.peek(node)
        if value is ... and "ellipsis" in fault.message:
            return f"{fault.at}, a `...` is still there. Put your own code in its place."
        if is_function(value) and re.search("function|method|ufunc'|Dispatcher", fault.message):
            if isinstance(fault.node, ast.Subscript):
                return (
                    f"{fault.at}, {quote(node)} is a function. Call it with round brackets, "
                    "not square ones."
                )
            return (
                f"{fault.at}, {quote(node)} is a function that is never called. "
                "It needs brackets, `(…)`, after it."
            )
        if "NoneType" in fault.message and value is None:
            return (
                f"{fault.at}, {quote(node)} is `None`. "
                "That is what a function gives back when it has no `return`."
            )
    if fault.is_a(TypeError) and "NoneType" in fault.message:
        return (
            f"{fault.at}, a value is `None`. "
            "That is what a function gives back when it has no `return`."
        )
    return None


def not_callable(fault: Fault) -> str | None:
    if not (
        fault.is_a(TypeError)
        and "not callable" in fault.message
        and isinstance(fault.node, ast.Call)
    ):
        return None
    thing, value = fault.node.func, fault.peek(fault.node.func)
    if callable(value):
        return None
    kind = "not a function" if value is UNKNOWN else f"{kind_of(value)}, not a function"
    said = f"{fault.at}, the brackets after {quote(thing)} make Python call it, but it is {kind}."
    if not fault.node.args:
        return f"{said} Drop the `()`."
    if isinstance(thing, ast.Name) and thing.id in ("sum", "max", "min", "len", "list", "range"):
        return f"{said} Your variable has taken the name of Python's `{thing.id}`: rename it."
    return f"{said} To multiply, write `*`. To pick an item, use square brackets."


def wrong_operands(fault: Fault) -> str | None:
    if not (
        fault.is_a(TypeError)
        and isinstance(fault.node, ast.BinOp | ast.AugAssign | ast.Compare | ast.UnaryOp)
    ):
        return None
    if isinstance(getattr(fault.node, "op", None), ast.BitXor):
        return f"{fault.at}, `^` is not a power in Python. Write `**`."
    nodes = _inputs(fault.node)
    values = [fault.peek(node) for node in nodes]
    if not values or any(value is UNKNOWN for value in values):
        return None
    facts = " and ".join(f"{quote(n)} is {kind_of(v)}" for n, v in zip(nodes, values, strict=True))
    if any(isinstance(value, str) for value in values):
        return (
            f"{fault.at}, {facts}. `float(…)` makes a number from text, "
            "and `str(…)` text from a number."
        )
    if any(isinstance(value, list | tuple) for value in values):
        return (
            f"{fault.at}, {facts}. Only an array, such as `np.array([1, 2])`, "
            "works number by number."
        )
    return f"{fault.at}, {facts}. Python can't work out {quote(fault.node)} from that."


def not_a_collection(fault: Fault) -> str | None:
    if not fault.is_a(TypeError, IndexError):
        return None
    kind = re.match(
        r"(cannot unpack non-iterable|object of type)? ?'?(int|float|numpy\.\w+\d)'? ",
        fault.message,
    )
    if "invalid index to scalar" in fault.message or (kind and "subscriptable" in fault.message):
        thing = quote(fault.node.value) if isinstance(fault.node, ast.Subscript) else "the value"
        return f"{fault.at}, {thing} is a single number, so it has no items to pick with `[…]`."
    if kind and re.search(r"iterable|no len\(\)", fault.message):
        numbers = [
            n
            for n in _inputs(fault.node)
            if isinstance(fault.node, ast.Call) and is_number(fault.peek(n))
        ]
        thing = (
            quote(numbers[0]) if len(numbers) == 1 and "unpack" not in fault.message else "a value"
        )
        loops = "unpack" not in fault.message and re.match(r"\s*for ", fault.text)
        count = (
            " To count up to a number, loop over `range(…)`." if loops and kind[2] == "int" else ""
        )
        return f"{fault.at}, Python needs several items, but {thing} is a single number.{count}"
    return None


def wrong_split(fault: Fault) -> str | None:
    if not (
        fault.is_a(TypeError, ValueError)
        and "unpack" in fault.message
        and isinstance(fault.node, ast.Tuple)
    ):
        return None
    names = f"{fault.at}, {quote(fault.node)} needs exactly {len(fault.node.elts)} items"
    for outer in fault.around():
        match outer:
            case ast.Assign([target], source) if (
                target is fault.node and (value := fault.peek(source)) is not UNKNOWN
            ):
                return f"{names}, but {quote(source)} is {kind_of(value)}."
            case ast.For(target, source) | ast.comprehension(target, source) if (
                target is fault.node
            ):
                has = (
                    "is a single value"
                    if isinstance(fault.error, TypeError)
                    else "has another number"
                )
                return f"{names} on each pass, but an item of {quote(source)} {has}."
    return None


def wrong_count(fault: Fault) -> str | None:
    if fault.is_a(ValueError) and (
        count := re.search(
            r"(too many|not enough) values to unpack \(expected (\d+)", fault.message
        )
    ):
        more = "more" if count[1] == "too many" else "fewer"
        return (
            f"{fault.at}, a value is split between {count[2]} names, "
            f"but it has {more} items than that."
        )
    if fault.is_a(TypeError) and isinstance(fault.node, ast.Call):
        if lacking := re.search(r"missing \d+ required positional arguments?: (.*)", fault.message):
            return (
                f"{fault.at}, the call to {quote(fault.node.func)} gives no value for "
                f"{lacking[1].replace(chr(39), '`')}."
            )
        if re.search(r"takes \d+ positional arguments? but", fault.message):
            return f"{fault.at}, {quote(fault.node.func)} is given more arguments than it takes."
    return None


def wrong_index(fault: Fault) -> str | None:
    match fault.node:
        case ast.Call(ast.Name("range"), [argument]) if fault.is_a(TypeError):
            value = fault.peek(argument)
            if is_array(value) or isinstance(value, list):
                return (
                    f"{fault.at}, `range` needs a count, "
                    f"but {quote(argument)} is {kind_of(value)}. Use its `len`."
                )
        case ast.Subscript(whole, index) if fault.is_a(IndexError, TypeError, KeyError):
            items, place = fault.peek(whole), fault.peek(index)
            if isinstance(items, dict) and isinstance(fault.error, KeyError):
                return f"{fault.at}, {quote(whole)} has no key `{fault.message[:60]}`."
            if (
                isinstance(items, list | tuple)
                and isinstance(place, tuple)
                and isinstance(index, ast.Tuple)
            ):
                return (
                    f"{fault.at}, {quote(whole)} is {kind_of(items)}. Only an array takes `[row, "
                    "column]`."
                )
            if "too many indices" in fault.message and is_array(items):
                return (
                    f"{fault.at}, {quote(fault.node)} has more indices than {quote(whole)}, "
                    f"of shape `{items.shape}`, has axes."
                )
            if (
                re.search("must be integers|only integers|must be of integer", fault.message)
                and place is not UNKNOWN
            ):
                what = f"`{place}`" if is_number(place) else kind_of(place)
                return (
                    f"{fault.at}, a position must be a whole number, but {quote(index)} is {what}."
                )
            if re.search("out of (range|bounds)", fault.message):
                if not (
                    is_number(place) and (is_array(items) or isinstance(items, list | tuple | str))
                ):
                    return (
                        f"{fault.at}, {quote(fault.node)} asks for a position past the end. "
                        "Positions count from 0."
                    )
                last = (
                    f"its last is at {len(items) - 1}, counting from 0"
                    if len(items)
                    else "it is empty"
                )
                return f"{fault.at}, {quote(whole)} has nothing at position {place}: {last}."
    return None


def arithmetic(fault: Fault) -> str | None:
    if fault.is_a(ZeroDivisionError):
        match fault.node:
            case ast.BinOp(_, ast.Div() | ast.FloorDiv() | ast.Mod(), divisor) if not isinstance(
                divisor, ast.Constant
            ):
                return f"{fault.at}, {quote(divisor)} is 0, and nothing can be divided by 0."
    if (
        fault.is_a(OverflowError)
        and re.search("range|large|representable", fault.message)
        and "C " not in fault.message
    ):
        return f"{fault.at}, a number overflowed: it grew too large for a float."
    return None


RULES = (
    not_a_value,
    not_callable,
    wrong_operands,
    wrong_split,
    not_a_collection,
    wrong_count,
    wrong_index,
    arithmetic,
)
