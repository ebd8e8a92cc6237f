"""Names and signatures for the editor. The cell's code is read, never run."""

import ast
import builtins
import importlib
import inspect
import keyword
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypedDict

_MAX_SUGGESTIONS = 60
_ARRAY_MAKERS = re.compile(r"array|asarray|zeros|ones|full|eye|arange|linspace|exp|maximum|stack")
_UNKNOWN = object()


class Suggestion(TypedDict):
    name: str
    signature: str
    summary: str


def suggest(code: str, position: int, packages: Sequence[str]) -> list[Suggestion]:
    """Names that complete the word at `position`."""
    scope = _Scope(code, position, packages)
    line = code[:position].rpartition("\n")[2]
    *path, prefix = re.split(r"[^\w.]", line)[-1].split(".")
    if imported := re.match(r"\s*from\s+([\w.]+)\s+import\s", line):
        members = _members(scope.module(imported[1]))
    elif path:
        members = _members(scope.find(path))
    elif re.match(r"\s*(from|import)\s+\w*$", line):
        members = dict.fromkeys([*packages, "livecells", "matplotlib", "math"], _UNKNOWN)
    else:
        members = dict.fromkeys(keyword.kwlist, _UNKNOWN) | _members(builtins) | scope.names
    names = sorted((n for n in members if n.startswith(prefix)), key=lambda n: (len(n), n))
    return [_describe(name, members[name]) for name in names[:_MAX_SUGGESTIONS]]


def signature(code: str, position: int, packages: Sequence[str]) -> list[Suggestion]:
    """The function whose name ends at `position`, if it is known."""
    path = re.split(r"[^\w.]", code[:position].rpartition("\n")[2])[-1].split(".")
    found = _describe(path[-1], _Scope(code, position, packages).find(path))
    return [found] if found["signature"] else []


class _Scope:
    """What each name in a cell stands for, as far as its text tells."""

    def __init__(self, code: str, position: int, packages: Sequence[str]) -> None:
        self._importable = {*packages, "livecells", "math"}
        self.names: dict[str, Any] = {}
        for node in ast.walk(_parse_leniently(code, code.count("\n", 0, position))):
            self._bind(node)

    def module(self, name: str) -> Any:
        # Typing must not start a large download, or an import with effects of its own.
        if name.partition(".")[0] in self._importable and not name.endswith("__main__"):
            with suppress(Exception):
                return importlib.import_module(name)
        return sys.modules.get(name, _UNKNOWN)

    def find(self, path: list[str]) -> Any:
        value = self.names.get(path[0], getattr(builtins, path[0], _UNKNOWN))
        for name in path[1:]:
            value = getattr(value, name, _UNKNOWN)
        return value

    def _bind(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    name = alias.name if alias.asname else alias.name.partition(".")[0]
                    self.names[alias.asname or name] = self.module(name)
            case ast.ImportFrom(module=str(name), names=aliases):
                members = _members(self.module(name))
                for alias in aliases:
                    if alias.name == "*":
                        self.names |= members
                    else:
                        self.names[alias.asname or alias.name] = members.get(alias.name, _UNKNOWN)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                self.names[name] = node
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=function)):
                self.names[name] = self._type_made_by(ast.unparse(function).split("."))
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                self.names.setdefault(name, _UNKNOWN)

    def _type_made_by(self, path: list[str]) -> Any:
        maker = self.find(path)
        if getattr(self.find(path[:1]), "__name__", "") == "numpy":
            made = sys.modules["numpy"].ndarray if _ARRAY_MAKERS.fullmatch(path[-1]) else None
        else:
            made = maker if isinstance(maker, type) else None
            with suppress(Exception):
                made = made or inspect.get_annotations(maker, eval_str=True)["return"]
        return _Instance(made) if isinstance(made, type) else _UNKNOWN


class _Instance:
    """Stands for a value of which only the class is known."""

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def __dir__(self) -> list[str]:
        return [*dir(self._kind), *getattr(self._kind, "__static_attributes__", ())]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kind, name)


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


def _members(value: Any) -> dict[str, Any]:
    if value is _UNKNOWN or isinstance(value, ast.AST):
        return {}
    if inspect.ismodule(value):  # getattr would import every lazy submodule
        names = getattr(value, "__all__", None) or dir(value)
        return {n: vars(value).get(n, _UNKNOWN) for n in names if not n.startswith("_")}
    return {n: getattr(value, n, _UNKNOWN) for n in dir(value) if not n.startswith("_")}


def _describe(name: str, value: Any) -> Suggestion:
    parameters, doc = "", ""
    if isinstance(value, ast.FunctionDef):
        parameters, doc = f"({ast.unparse(value.args)})", ast.get_docstring(value) or ""
    elif isinstance(value, ast.ClassDef):
        doc = ast.get_docstring(value) or ""
        for method in value.body:
            if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                parameters = f"({ast.unparse(method.args).partition(', ')[2]})"  # without self
    elif value is not _UNKNOWN and not isinstance(value, _Instance):
        doc = inspect.cleandoc(getattr(value, "__doc__", None) or "")
        if re.match(rf"[\w.]*{re.escape(name)}\(", doc):  # NumPy's C functions open with a call
            call, _, doc = doc.partition("\n\n")
            parameters = " ".join(call[call.index("(") :].split())
        is_ufunc = type(value).__name__ == "ufunc"  # its many options would bury its inputs
        with suppress(TypeError, ValueError):
            plain = [
                p.replace(annotation=p.empty)
                for p in inspect.signature(value).parameters.values()
                if p.name != "self" and (p.kind is p.POSITIONAL_ONLY or not is_ufunc)
            ]
            parameters = str(inspect.Signature(plain))
    return {"name": name, "signature": parameters, "summary": doc.strip().partition("\n")[0]}
