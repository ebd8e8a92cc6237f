"""A module's public names as Markdown, and their source.

griffe imports nothing: that is quicker, and `mkdocs serve` sees each edit to a docstring.
"""

import re
import textwrap
from pathlib import Path
from typing import Any

import griffe


class Api:
    """The modules under one folder."""

    def __init__(self, root: Path) -> None:
        self._loader = griffe.GriffeLoader(search_paths=[root], allow_inspection=False)

    def find(self, path: str) -> Any:
        """What a dotted name leads to, through any imports."""
        modules, top = self._loader.modules_collection, path.partition(".")[0]
        if top not in modules:
            self._loader.load(top, try_relative_path=False)
        found = modules[path]
        return found.final_target if found.is_alias else found

    def names(self, module: str) -> list[str]:
        return list(self.find(module).exports)

    def source(self, path: str) -> str:
        return str(self.find(path).source)

    def entry(self, module: str, name: str) -> str:
        found = self.find(f"{module}.{name}")
        if found.is_module:  # a file named after its one function
            found = self.find(f"{found.path}.{name}")
        parts = [f"### `{name}` {{#{name}}}"]
        if not (found.is_attribute and found.docstring):
            parts.append(f"`{_signature(found)}`{{ .signature }}")
        parts.append(self._docstring(found, module))
        for member in found.members.values():
            if member.docstring and not member.name.startswith("_"):
                body = textwrap.indent(self._docstring(member, module), "    ").lstrip()
                parts.append(f"`.{_signature(member) if member.is_function else member.name}`")
                parts[-1] += f"\n:   {body}"
        return "\n\n".join(parts)

    def _docstring(self, found: Any, module: str) -> str:
        # The fence isn't `pycon`: these examples run as their own module's doctests.
        return "\n\n".join(
            f"```python-console\n{self._imports(block, module)}{block}\n```"
            if block.startswith(">>>")
            else _escape(block)
            for block in re.split(r"\n\s*\n", found.docstring.value if found.docstring else "")
        )

    def _imports(self, example: str, module: str) -> str:
        """What the example needs in order to run when it is pasted into an empty cell."""
        code = "\n".join(re.findall(r"(?m)^(?:>>>|\.\.\.) (.*)", example))
        used = set(re.findall(r"""(?<![\w."'])\w+\b(?!=[^=])""", code))
        used -= set(re.findall(r"\w+", " ".join(re.findall(r"import (.*)", code))))
        lines = ["import numpy as np"] * ("np" in used)
        for origin in sorted({module, module.partition(".")[0]}):
            if names := sorted(used.intersection(self.find(origin).exports or [])):
                lines.append(f"from {origin} import {', '.join(names)}")
        return "".join(f">>> {line}\n" for line in lines)


def _signature(found: Any) -> str:
    """How it is called. Type annotations are left out: they would be noise to a beginner."""
    if found.is_attribute:
        return f"{found.name} = {found.value}"
    written: list[str] = []
    for parameter in found.parameters:
        kind = parameter.kind.value
        stars = {"variadic positional": "*", "variadic keyword": "**"}.get(kind, "")
        if kind == "keyword-only" and not any(text.startswith("*") for text in written):
            written.append("*")
        default = f"={parameter.default}" if parameter.default and not stars else ""
        written += [stars + parameter.name + default] * (parameter.name != "self")
    fields = (m.name for m in found.members.values() if m.is_attribute and m.annotation)
    return f"{found.name}({', '.join(written if found.parameters else fields)})"


def _escape(prose: str) -> str:
    """A docstring is plain text, apart from its `code`."""
    parts = re.split(r"(`[^`]*`)", prose)
    parts[::2] = [re.sub(r"[<&*_$\[{\\|]", lambda m: f"&#{ord(m[0])};", p) for p in parts[::2]]
    return "".join(parts)
