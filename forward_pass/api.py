"""Describes a module's public names in Markdown, from its source.

Nothing is imported: that is quicker, and `mkdocs serve` sees each edit to a docstring.
"""

import ast
import re
import textwrap
from importlib.util import resolve_name
from pathlib import Path

Definition = ast.FunctionDef | ast.ClassDef


class Source:
    """The modules under one folder, each parsed once."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.parsed: dict[str, list[ast.stmt]] = {}

    def describe(self, module: str) -> str:
        """An entry for each name in the module's `__all__`, in alphabetical order."""
        listing, _ = self._find(module, "__all__")
        assert isinstance(listing, ast.Assign)
        names = sorted(ast.literal_eval(listing.value), key=str.lower)
        return "\n\n".join(_entry(name, *self._find(module, name)) for name in names)

    def _find(self, module: str, name: str) -> tuple[ast.stmt, ast.stmt | None]:
        """The statement that defines a name, following imports, and the statement after it."""
        body = self._parse(module)
        for node, after in zip(body, [*body[1:], None], strict=True):
            if isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]:
                package = module if self._path(module).is_dir() else module.rpartition(".")[0]
                origin = resolve_name("." * node.level + (node.module or ""), package)
                return self._find(origin, name)
            if _name_of(node) == name:
                return node, after
        raise LookupError(f"{module} doesn't define {name}")

    def _parse(self, module: str) -> list[ast.stmt]:
        if module not in self.parsed:
            path = self._path(module)
            path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
            self.parsed[module] = ast.parse(path.read_bytes(), path).body
        return self.parsed[module]

    def _path(self, module: str) -> Path:
        return self.root.joinpath(*module.split("."))


def _name_of(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return None


def _entry(name: str, node: ast.stmt, after: ast.stmt | None) -> str:
    parts = [f"### `{name}` {{#{name}}}"]
    if isinstance(node, Definition):
        parts += [f"`{_signature(node)}`{{ .signature }}", _docstring(ast.get_docstring(node))]
    elif isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant):
        first, _, rest = str(after.value.value).partition("\n")
        parts.append(_docstring(f"{first}\n{textwrap.dedent(rest)}"))
    else:
        parts.append(f"`{ast.unparse(node)}`{{ .signature }}")
    if isinstance(node, ast.ClassDef):
        for method in _methods(node):
            if not method.name.startswith("_") and (text := ast.get_docstring(method)):
                body = textwrap.indent(_docstring(text), "    ").lstrip()
                parts.append(f"`.{_signature(method)}`\n:   {body}")
    return "\n\n".join(parts)


def _methods(node: ast.ClassDef) -> list[ast.FunctionDef]:
    return [member for member in node.body if isinstance(member, ast.FunctionDef)]


def _signature(node: Definition) -> str:
    """How it is called. Type annotations are left out: they would be noise to a beginner."""
    if isinstance(node, ast.ClassDef):
        starts = [_parameters(method) for method in _methods(node) if method.name == "__init__"]
        fields = [str(_name_of(field)) for field in node.body if isinstance(field, ast.AnnAssign)]
        return f"{node.name}({', '.join(starts or fields)})"
    if "property" in map(ast.unparse, node.decorator_list):
        return node.name
    return f"{node.name}({_parameters(node)})"


def _parameters(function: ast.FunctionDef) -> str:
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return re.sub(r"^self\b(, )?", "", ast.unparse(function.args))


def _docstring(text: str | None) -> str:
    # The fence isn't `pycon`: these examples run as their own module's doctests, not the page's.
    return "\n\n".join(
        f"```python-console\n{block}\n```" if block.startswith(">>>") else _escape(block)
        for block in re.split(r"\n\s*\n", (text or "").strip())
    )


def _escape(prose: str) -> str:
    """A docstring is plain text, apart from its `code`."""
    parts = re.split(r"(`[^`]*`)", prose)
    parts[::2] = [re.sub(r"[<&*_$\[{\\|]", lambda m: f"&#{ord(m[0])};", p) for p in parts[::2]]
    return "".join(parts)
