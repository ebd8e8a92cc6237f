"""An exception, with the expression of the reader's that raised it."""

import ast
import linecache
from collections.abc import Sequence
from itertools import islice
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from livecells.kernel.markup import shorten
from livecells.kernel.messages import Request
from livecells.kernel.pasted import readable
from livecells.kernel.program import CELL, is_cell

UNKNOWN: Any = object()
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_TRANSPARENT = ("numpy", "livecells.kernel")  # other libraries word their own errors
_HARMLESS = frozenset(
    [
        "abs",
        "all",
        "any",
        "argmax",
        "array",
        "asarray",
        "dot",
        "exp",
        "eye",
        "flatten",
        "len",
        "log",
        "max",
        "maximum",
        "mean",
        "min",
        "minimum",
        "ones",
        "range",
        "reshape",
        "sqrt",
        "sum",
        "tanh",
        "tolist",
        "transpose",
        "where",
        "zeros",
    ]
)


class Fault:
    def __init__(self, error: BaseException, request: Request, packages: Sequence[str]) -> None:
        self.error = error
        self.message = str(error)
        self.request = request
        self.packages = packages
        self.frame: FrameType | None = None
        self.tree = ast.Module([], [])
        self.node: Any = None
        self.line, self.text = 0, ""
        self.is_direct = False  # raised by Python or NumPy for this very expression

        place, entry = None, error.__traceback__
        while entry:
            if is_cell(entry.tb_frame.f_code.co_filename):
                place, self.is_direct = entry, True
            elif not entry.tb_frame.f_globals.get("__name__", "").startswith(_TRANSPARENT):
                self.is_direct = False
            entry = entry.tb_next
        if place:
            self.frame = place.tb_frame
            code = self.frame.f_code
            self.tree = ast.parse(readable("".join(linecache.getlines(code.co_filename))))
            span = next(islice(code.co_positions(), place.tb_lasti // 2, None))
            nodes = (node for node in ast.walk(self.tree) if _span(node) == span)
            self.node = [None, *nodes][-1] if self.is_direct else None
            self.line = place.tb_lineno
            self.text = linecache.getline(code.co_filename, self.line)

    def is_a(self, *kinds: type[BaseException]) -> bool:
        """Of this kind, and not one that the reader raised on purpose."""
        return isinstance(self.error, kinds) and self.is_direct and type(self.node) is not ast.Raise

    @property
    def names(self) -> dict[str, Any]:
        return self.frame.f_globals | dict(self.frame.f_locals) if self.frame else {}

    @property
    def at(self) -> str:
        is_here = self.frame and self.frame.f_code.co_filename == CELL
        return f"On line {self.line}" if is_here else "In an earlier cell"

    def around(self) -> list[ast.AST]:
        """What encloses the node, from the outside in."""
        return [outer for outer in ast.walk(self.tree) if self.node in ast.walk(outer)]

    def peek(self, node: ast.expr) -> Any:
        """The value of an expression, if working it out again can change nothing."""
        # Since Python 3.12, a comprehension's variables are gone once it has raised.
        gone = {
            name.id
            for outer in self.around()
            if isinstance(outer, _COMPREHENSIONS)
            for loop in outer.generators
            for name in ast.walk(loop.target)
            if isinstance(name, ast.Name)
        }
        for part in ast.walk(node):
            if isinstance(part, ast.Name) and part.id in gone:
                return UNKNOWN
            if isinstance(part, (*_COMPREHENSIONS, ast.NamedExpr, ast.Await, ast.Starred)):
                return UNKNOWN
            if isinstance(part, ast.Call) and not _is_harmless(self.peek(part.func)):
                return UNKNOWN
        try:
            with np.errstate(all="ignore"):
                return eval(ast.unparse(node), self.names)
        except Exception:
            return UNKNOWN


def _span(node: ast.AST) -> tuple[Any, ...]:
    names = ("lineno", "end_lineno", "col_offset", "end_col_offset")
    return tuple(getattr(node, name, -1) for name in names)


def _is_harmless(function: Any) -> bool:
    is_readers = getattr(function, "__module__", None) == "__main__"
    return getattr(function, "__name__", "") in _HARMLESS and not is_readers


def is_function(value: object) -> bool:
    kinds = FunctionType | BuiltinFunctionType | MethodType | np.ufunc
    return isinstance(value, kinds) or type(value) is type(np.sum)


def is_number(value: object) -> bool:
    return isinstance(value, int | float | np.number | np.bool_)


def is_array(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim > 0


def kind_of(value: object) -> str:
    """What a beginner would call it."""
    match value:
        case None:
            return "`None`"
        case bool() | np.bool_():
            return f"`{value}`"
        case str():
            return "text"
        case np.ndarray() if value.ndim:
            return f"an array of shape `{value.shape}`"
        case int() | float() | np.number() | np.ndarray():
            return "a single number"
        case list() | tuple():
            return f"a {type(value).__name__} of {len(value)} item{'s' * (len(value) != 1)}"
        case ModuleType():
            return "a module"
    if is_function(value):
        return "a function"
    name = type(value).__name__
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} `{name}`"


def quote(node: ast.AST) -> str:
    text = ast.unparse(node).partition("\n")[0]
    return f"`{shorten(text[1:-1] if isinstance(node, ast.Tuple) else text, 90)}`"
