"""Names and attributes that don't exist."""

import ast
import builtins
import inspect
import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches

import numpy as np

from livecells.kernel.advice.fault import UNKNOWN, Fault, is_function, kind_of, quote
from livecells.kernel.program import names_defined

USUAL_IMPORTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "plt": "import matplotlib.pyplot as plt",
    "math": "import math",
    "random": "import random",
    "time": "import time",
}


def nearest(name: str, names: Iterable[str]) -> str | None:
    known = {other.lower(): other for other in names if other != name and not other.startswith("_")}
    near = get_close_matches(name.lower(), known, 1, 0.78)
    return known[near[0]] if near else None


def _missing(fault: Fault) -> str | None:
    return fault.error.name if isinstance(fault.error, NameError) and fault.is_direct else None


def _binds(scope: ast.AST, name: str) -> list[int]:
    """The lines on which the name is given a value."""
    return sorted(
        node.lineno
        for node in ast.walk(scope)
        if (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.arg) and node.arg == name)
        or (isinstance(node, ast.FunctionDef) and node.name == name)
    )


def not_yet_set(fault: Fault) -> str | None:
    if not fault.is_a(UnboundLocalError) or not isinstance(fault.node, ast.Name):
        return None
    name = fault.node.id
    if any(isinstance(n, ast.AugAssign) and n.target is fault.node for n in fault.around()):
        return (
            f"{fault.at}, `{name}` is updated before it has a value. "
            "Give it a starting value first."
        )
    skipped = [line for line in _binds(_function(fault) or fault.tree, name) if line < fault.line]
    why = f" Line {skipped[0]} would have, but it didn't run this time." if skipped else ""
    return f"{fault.at}, `{name}` is used before it has a value.{why}"


def not_imported(fault: Fault) -> str | None:
    name = _missing(fault)
    if name == "numpy" and fault.names.get("np") is np:
        return "NumPy was imported under the name `np`. Write `np.` in place of `numpy.`."
    if name in USUAL_IMPORTS and any(isinstance(outer, ast.Attribute) for outer in fault.around()):
        return (
            f"`{name}` has not been imported in this cell. Put `{USUAL_IMPORTS[name]}` at the top."
        )
    return None


def out_of_reach(fault: Fault) -> str | None:
    if not (name := _missing(fault)):
        return None
    for statement in fault.tree.body:
        if isinstance(statement, ast.FunctionDef) and statement.name != name:
            if _binds(statement, name) and statement not in fault.around():
                return (
                    f"`{name}` exists only inside the function `{statement.name}`, and line "
                    f"{fault.line} is outside that function."
                )
        elif (
            (lines := _binds(statement, name))
            and lines[0] > fault.line
            and name in names_defined(ast.unparse(statement))
        ):
            return f"{fault.at}, `{name}` is used before line {lines[0]} has given it a value."
    return None


def unknown_name(fault: Fault) -> str | None:
    if not (name := _missing(fault)):
        return None
    unknown = f"{fault.at}, Python knows nothing called `{name}`."
    own = [*fault.names, "True", "False", "None"]
    if same := next(
        (n for n in [*reversed(own), *vars(builtins)] if n.lower() == name.lower()), None
    ):
        return f"{unknown} Capital letters count: did you mean `{same}`?"
    given = [other for other in fault.names if not other.startswith("_")]
    for first in given:
        if name.removeprefix(first) in given:
            return (
                f"{unknown} To multiply `{first}` and `{name.removeprefix(first)}`, "
                "put `*` or `@` between them."
            )
    if name == "e":
        return f"{unknown} For e to the power of `x`, write `np.exp(x)`."
    is_called = any(isinstance(n, ast.Call) and n.func is fault.node for n in fault.around())
    if name == "pi" or (is_called and callable(vars(np).get(name))):
        return f"{unknown} NumPy has it: write `np.{name}`."
    if near := nearest(name, own):
        return f"{unknown} Did you mean `{near}`?"
    for title, code in fault.request.get("neighbours", []):
        is_function_there = re.search(rf"^(def|from .* import.*) {name}\b", code, re.M)
        if name in names_defined(code) and (is_function_there or not _parameters(fault)):
            return (
                f"`{name}` is defined in another cell, “{title}”. Each cell runs alone, "
                "so copy the lines that define it into this one."
            )
    if near := nearest(name, vars(builtins)):
        return f"{unknown} Did you mean `{near}`?"
    if parameters := _parameters(fault):
        advice = (
            "Define it, or write that step out"
            if is_called
            else f"This function is given {parameters}"
        )
        return f"{unknown} {advice}."
    return f"{unknown} Each cell runs alone, so define or import it in this one first."


def _function(fault: Fault) -> ast.FunctionDef | None:
    return next((n for n in reversed(fault.around()) if isinstance(n, ast.FunctionDef)), None)


def _parameters(fault: Fault) -> str:
    function = _function(fault)
    return ", ".join(f"`{parameter.arg}`" for parameter in function.args.args) if function else ""


def unknown_option(fault: Fault) -> str | None:
    option = re.search(r"unexpected keyword argument '(\w+)'", fault.message)
    if not (option and fault.is_a(TypeError) and isinstance(fault.node, ast.Call)):
        return None
    try:
        known = list(inspect.signature(fault.peek(fault.node.func)).parameters)
    except (TypeError, ValueError):
        known = []
    if called := getattr(np, getattr(fault.node.func, "attr", ""), None):
        known += (
            inspect.signature(called).parameters
            if inspect.isfunction(inspect.unwrap(called))
            else []
        )
    near = nearest(option[1], known) or ("axis" if option[1] == "dim" and "axis" in known else None)
    unknown = f"{fault.at}, {quote(fault.node.func)} has no option called `{option[1]}`."
    return f"{unknown} Did you mean `{near}`?" if near else unknown


def unknown_attribute(fault: Fault) -> str | None:
    if not (fault.is_a(AttributeError) and isinstance(fault.node, ast.Attribute)):
        return None
    assert isinstance(fault.error, AttributeError)
    name, thing, value = fault.node.attr, quote(fault.node.value), fault.error.obj
    if fault.error.name != name or value is UNKNOWN:
        return None
    lacks = f"{fault.at}, {thing} is {kind_of(value)}, which has no `.{name}`."
    if isinstance(value, type(sys)):
        lacks = f"{fault.at}, {thing} has nothing called `{name}`."
    elif is_function(value):
        return f"{lacks} Call it first, with `()`."
    elif name in ("len", "length") and hasattr(value, "__len__"):
        return f"{lacks} Write `len({thing[1:-1]})`."
    elif isinstance(value, list) and name in ("push", "add"):
        return f"{lacks} To add an item to a list, use `.append(…)`."
    elif name in ("map", "apply", "forEach", "filter", "reduce"):
        return f"{lacks} Use a `for` loop, or a NumPy function that works on the whole array."
    elif isinstance(value, list | tuple) and hasattr(np.ndarray, name):
        return f"{lacks} A NumPy array has one, and `np.array` makes an array from a list."
    elif isinstance(value, np.ndarray) and name == "append":
        return f"{lacks} Collect the items in a list, and make the array at the end."
    elif isinstance(value, np.ndarray | np.number) and callable(vars(np).get(name)):
        return f"{lacks} NumPy has it as a function: `np.{name}(…)`."
    near = nearest(name, dir(value))
    return f"{lacks} Did you mean `{near}`?" if near else lacks


RULES = (not_yet_set, not_imported, out_of_reach, unknown_name, unknown_attribute, unknown_option)
