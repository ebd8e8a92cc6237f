"""Imports run one way."""

import ast
import sys
from importlib.util import resolve_name

import pytest

from tests.support.sites import ROOT

STANDARD = sys.stdlib_module_names
IN_THE_BROWSER = {"numpy", "matplotlib", "pyodide", "sitecustomize", "livecells"}


def imports(*patterns):
    """Each (file, module) for every import in these files, inside functions too."""
    paths = [path.relative_to(ROOT) for pattern in patterns for path in ROOT.glob(pattern)]
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path.as_posix(), alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                relative = "." * node.level + (node.module or "")
                module = resolve_name(relative, ".".join(path.parent.parts))
                yield from ((path.as_posix(), f"{module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize(
    ("files", "allowed"),
    [
        ("lesson_code/**/*.py", {"numpy", "lesson_code"}),
        ("livecells/*.py", {"livecells"}),
        ("livecells/kernel/**/*.py", IN_THE_BROWSER),
        ("livecells/packing/*.py", {"livecells"}),  # the wheel's build hook has nothing else
    ],
)
def test_these_import_only_the_standard_library_and(files, allowed):
    others = [pair for pair in imports(files) if pair[1].split(".")[0] not in STANDARD | allowed]
    assert others == []


@pytest.mark.parametrize(
    ("files", "barred"),
    [
        (["livecells/**/*.py"], ("lesson_code", "forward_pass")),
        (
            ["livecells/*.py", "livecells/kernel/**/*.py"],
            ("livecells.authoring", "livecells.packing", "livecells.mathml"),
        ),
        (
            ["livecells/packing/*.py"],
            ("livecells.authoring", "livecells.kernel", "livecells.mathml"),
        ),
        (["livecells/mathml/*.py"], ("livecells.authoring", "livecells.kernel")),
    ],
)
def test_these_never_import(files, barred):
    assert [pair for pair in imports(*files) if pair[1].startswith(barred)] == []
