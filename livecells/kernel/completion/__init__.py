"""Names and signatures for the editor. The cell's code is read, never run."""

import ast
import builtins
import inspect
import keyword
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypedDict

from livecells.kernel.completion.scope import HARMLESS, UNKNOWN, Instance, Scope, members

_MAX_SUGGESTIONS = 60


class Suggestion(TypedDict):
    name: str
    signature: str
    summary: str


def suggest(code: str, position: int, packages: Sequence[str]) -> list[Suggestion]:
    """Names that complete the word at `position`. The cell's own come first."""
    scope = Scope(code, position, packages)
    line = code[:position].rpartition("\n")[2]
    prefix = re.split(r"\W", line)[-1]
    before = line.removesuffix(prefix)
    own: dict[str, Any] = {}
    if imported := re.match(r"\s*from\s+([\w.]+)\s+import\s", before):
        known = _submodules(imported[1]) | members(scope.module(imported[1]))
    elif package := re.fullmatch(r"\s*(?:from|import)\s+(?:([\w.]+)\.)?", before):
        offered = dict.fromkeys([*packages, "matplotlib", *HARMLESS], UNKNOWN)
        known = _submodules(package[1]) if package[1] else offered
    elif before.endswith("."):
        known = members(scope.value(_last_operand(before[:-1])))
    else:
        own = scope.names
        known = dict.fromkeys(keyword.kwlist, UNKNOWN) | members(builtins) | own
    names = sorted(
        (n for n in known if n.startswith(prefix)), key=lambda n: (n not in own, len(n), n)
    )
    return [_describe(name, known[name]) for name in names[:_MAX_SUGGESTIONS]]


def signature(code: str, position: int, packages: Sequence[str]) -> list[Suggestion]:
    """The function whose name ends at `position`, if it is known."""
    line = code[:position].rpartition("\n")[2]
    function = Scope(code, position, packages).value(_last_operand(line))
    found = _describe(re.split(r"\W", line)[-1], function)
    return [found] if found["signature"] and found["name"] else []


def _last_operand(line: str) -> ast.expr | None:
    """The names, dots and closed brackets with which the line ends."""
    start, depth = len(line), 0
    while start and (depth or re.match(r"[\w.)\]]", line[start - 1])):
        start -= 1
        depth += (line[start] in ")]") - (line[start] in "([")
    with suppress(SyntaxError, ValueError):
        return ast.parse(line[start:], mode="eval").body
    return None


def _submodules(package: str) -> dict[str, Any]:
    """Read from its folder, which downloads nothing."""
    names = []
    for root in sys.path:
        with suppress(OSError), os.scandir(f"{root or '.'}/{package.replace('.', '/')}") as entries:
            names += [
                entry.name.removesuffix(".py")
                for entry in entries
                if entry.is_dir() or entry.name.endswith(".py")
            ]
    return {name: UNKNOWN for name in names if name.isidentifier() and not name.startswith("_")}


def _describe(name: str, value: Any) -> Suggestion:
    parameters, doc = "", ""
    if isinstance(value, ast.FunctionDef):
        parameters, doc = f"({ast.unparse(value.args)})", ast.get_docstring(value) or ""
    elif isinstance(value, ast.ClassDef):
        doc = ast.get_docstring(value) or ""
        for method in value.body:
            if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                parameters = f"({ast.unparse(method.args).partition(', ')[2]})"  # without self
    elif value is not UNKNOWN and not isinstance(value, Instance):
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
