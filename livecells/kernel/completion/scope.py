"""What each name in a cell stands for, as far as its text tells."""

import ast
import builtins
import importlib
import inspect
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

UNKNOWN: Any = object()
# Typing must not start a large download, or an import with effects of its own.
HARMLESS = ("collections", "itertools", "json", "livecells", "math", "random", "statistics", "time")
_PYPLOT = "livecells.kernel.completion.plotting_outline"  # written by packing/outline.py
_ARRAY_MAKERS = re.compile(
    r"(as)?array|(zeros|ones|full)(_like)?|eye|arange|linspace|[hv]?stack|concatenate|where"
    r"|reshape|copy|round|clip|normal|uniform|random|integers|standard_normal|permutation"
)
_AXES_MAKERS = ("add_axes", "add_subplot", "axes", "gca", "subplot", "twinx", "twiny")


class Instance:
    """Stands for a value of which only the class is known."""

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def __dir__(self) -> list[str]:
        return [*dir(self._kind), *getattr(self._kind, "__static_attributes__", ())]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kind, name)


class Scope:
    def __init__(self, code: str, position: int, packages: Sequence[str]) -> None:
        self._importable = {*packages, *HARMLESS}
        self.names: dict[str, Any] = {}
        tree = _parse_leniently(code, code.count("\n", 0, position))
        for node in sorted(ast.walk(tree), key=lambda node: getattr(node, "lineno", 0)):
            self._read(node)

    def module(self, name: str) -> Any:
        name = _PYPLOT if name == "matplotlib.pyplot" else name
        if name.partition(".")[0] in self._importable and not name.endswith("__main__"):
            with suppress(Exception):
                return importlib.import_module(name)
        return sys.modules.get("matplotlib.pyplot" if name == _PYPLOT else name, UNKNOWN)

    def value(self, node: ast.AST | None) -> Any:
        match node:
            case ast.Name(name):
                return self.names.get(name, getattr(builtins, name, UNKNOWN))
            case ast.Attribute(whole, "T" | "flat"):
                return self.value(whole)
            case ast.Attribute(whole, name):
                return getattr(self.value(whole), name, UNKNOWN)
            case ast.Call(function):
                return self._result_of(self.value(function))
            case ast.Subscript(whole):
                return _item_of(self.value(whole))
            case ast.BinOp(left, _, right):
                sides = (self.value(left), self.value(right))
                return next((side for side in sides if _is_a(side, "ndarray")), UNKNOWN)
            case ast.Constant(str()) | ast.JoinedStr():
                return Instance(str)
            case ast.List() | ast.ListComp():
                return Instance(list)
            case ast.Dict() | ast.DictComp():
                return Instance(dict)
        return UNKNOWN

    def _read(self, node: ast.AST) -> None:
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    module, top = self.module(alias.name), alias.name.partition(".")[0]
                    self.names[alias.asname or top] = module if alias.asname else self.module(top)
            case ast.ImportFrom(str(package), aliases):
                for alias in aliases:
                    if alias.name == "*":
                        self.names |= members(self.module(package))
                    else:
                        self.names[alias.asname or alias.name] = self._member(package, alias.name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                self.names[name] = node
            case ast.Assign([target], value):
                self._bind(target, self.value(value))
            case ast.For(target, items):
                self._bind(target, _item_of(self.value(items)))
            case ast.Name(name, ast.Store()) | ast.arg(name):
                self.names.setdefault(name, UNKNOWN)

    def _member(self, package: str, name: str) -> Any:
        value = getattr(self.module(package), name, UNKNOWN)
        is_submodule = value is UNKNOWN or inspect.ismodule(value)
        return self.module(f"{package}.{name}") if is_submodule else value

    def _bind(self, target: ast.expr, value: Any) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = value
        elif isinstance(target, ast.Tuple | ast.List):
            parts = value if isinstance(value, _Pair) else [_item_of(value)] * len(target.elts)
            for part, item in zip(target.elts, parts, strict=False):
                self._bind(part, item)

    def _result_of(self, function: Any) -> Any:
        if isinstance(function, type):
            return Instance(function)
        name = getattr(function, "__name__", "")
        maker = getattr(function, "__objclass__", function)
        library = getattr(maker, "__module__", None) or ""
        if library == _PYPLOT or library.startswith("matplotlib"):
            plotting = self.module("matplotlib.pyplot")
            figure, axes = Instance(plotting.Figure), Instance(plotting.Axes)
            made = {"figure": figure, "gcf": figure} | dict.fromkeys(_AXES_MAKERS, axes)
            is_method = "." in getattr(function, "__qualname__", "")
            return (made | {"subplots": axes if is_method else _Pair((figure, axes))}).get(
                name, UNKNOWN
            )
        if isinstance(function, np.ufunc) or library.startswith("numpy"):
            if name == "default_rng":
                return Instance(np.random.Generator)
            makes_array = isinstance(function, np.ufunc) or _ARRAY_MAKERS.fullmatch(name)
            return Instance(np.ndarray) if makes_array else UNKNOWN
        with suppress(Exception):
            returned = inspect.get_annotations(function, eval_str=True)["return"]
            return Instance(returned) if isinstance(returned, type) else UNKNOWN
        return UNKNOWN


class _Pair(tuple[Instance, Instance]):
    """What `plt.subplots` gives."""


def _is_a(value: Any, *kinds: str) -> bool:
    return isinstance(value, Instance) and value._kind.__name__ in kinds


def _item_of(value: Any) -> Any:
    """A grid of axes is taken for one of its axes, and a part of an array for an array."""
    return value if _is_a(value, "Axes", "ndarray") else UNKNOWN


def members(value: Any) -> dict[str, Any]:
    if value is UNKNOWN or isinstance(value, ast.AST):
        return {}
    if inspect.ismodule(value):  # getattr would import every lazy submodule
        names = getattr(value, "__all__", None) or dir(value)
        return {n: vars(value).get(n, UNKNOWN) for n in names if not n.startswith("_")}
    return {n: getattr(value, n, UNKNOWN) for n in dir(value) if not n.startswith("_")}


def _parse_leniently(code: str, cursor_line: int) -> ast.Module:
    """The line being typed is rarely whole, so lines that don't parse are set aside."""
    lines = code.split("\n")
    broken = cursor_line
    for _ in range(10):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            line = lines[broken]
            indent = line[: len(line) - len(line.lstrip())]
            if line == indent + "pass":
                broken = min((error.lineno or 1) - 1, len(lines) - 1)
                lines[broken] = "pass"
            else:
                lines[broken] = indent + "pass"
    return ast.Module([], [])
