"""Outlines Matplotlib's functions, so that the editor can offer them before it is downloaded."""

import ast
from collections.abc import Iterator, Mapping

OUTLINE = "livecells/kernel/completion/plotting_outline.py"
_CLASSES = {
    "Axes": {"axes/_base.py": ["_AxesBase"], "axes/_axes.py": ["Axes"]},
    "Figure": {"figure.py": ["FigureBase", "Figure"]},
}


def outline(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A module with pyplot's functions, `Axes` and `Figure`, as signatures and summaries."""
    if "matplotlib/pyplot.py" not in files:
        return {}

    def statements(path: str) -> list[ast.stmt]:
        return ast.parse(files[f"matplotlib/{path}"]).body

    lines, summaries = [], dict[str, str]()
    for name, sources in _CLASSES.items():
        lines.append(f"class {name}:")
        for path, classes in sources.items():
            for node in statements(path):
                if isinstance(node, ast.ClassDef) and node.name in classes:
                    lines += (f"    {line}" for line in _functions(node.body, summaries))
    lines += _functions(statements("pyplot.py"), summaries)
    return {OUTLINE: "\n".join(lines).encode()}


def _functions(body: list[ast.stmt], summaries: dict[str, str]) -> Iterator[str]:
    """Most of pyplot's functions have no docstring, and borrow that of the method they call."""
    for node in body:
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            for part in ast.walk(node.args):
                if isinstance(part, ast.arg):
                    part.annotation = None
            for defaults in (node.args.defaults, node.args.kw_defaults):
                for index, default in enumerate(defaults):
                    if default and any(isinstance(part, ast.Name) for part in ast.walk(default)):
                        defaults[index] = ast.Constant(...)
            summary = (ast.get_docstring(node) or "").partition("\n")[0]
            summary = summary or summaries.get(node.name) or summaries.get(f"set_{node.name}", "")
            summaries.setdefault(node.name, summary)
            yield f"def {node.name}({ast.unparse(node.args)}): {summary!r}"
