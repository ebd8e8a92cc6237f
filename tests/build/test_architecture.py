"""Imports run one way."""

import ast
import sys
from importlib.util import resolve_name

import pytest

from tests.support.sites import ROOT

STANDARD = sys.stdlib_module_names
IN_THE_BROWSER = {"numpy", "matplotlib", "pyodide", "sitecustomize", "livecells", "jedi", "parso"}
IN_THE_BROWSER |= {"PIL"}  # which Matplotlib brings

# Each part of the engine, and the others that it may import.
PARTS = {
    "kernel": {"controls"},
    "controls": {"kernel"},
    "packing": set(),
    "execution": {"controls", "kernel", "packing"},
    "authoring": {"execution", "kernel", "packing"},
    "mathml": {"authoring", "packing"},
    "publishing": {"authoring", "execution", "kernel", "mathml", "packing"},
    "adapters": {"authoring", "execution", "mathml", "packing", "publishing"},
}


def imports(pattern):
    """Each (file, module) for every import in these files, inside functions too."""
    paths = [path.relative_to(ROOT) for path in ROOT.glob(pattern)]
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
        ("livecells/controls/*.py", IN_THE_BROWSER),
        ("livecells/packing/*.py", {"livecells"}),  # the wheel's build hook has nothing else
    ],
)
def test_these_import_only_the_standard_library_and(files, allowed):
    others = [pair for pair in imports(files) if pair[1].split(".")[0] not in STANDARD | allowed]
    assert others == []


def test_every_part_of_the_engine_is_listed():
    assert {path.parent.name for path in ROOT.glob("livecells/*/__init__.py")} == set(PARTS)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_of_the_engine_imports_only_those_below_it(part):
    allowed = tuple(f"livecells.{name}." for name in {part, *PARTS[part]})
    ours = [
        pair for pair in imports(f"livecells/{part}/**/*.py") if pair[1].startswith("livecells")
    ]
    assert [pair for pair in ours if not f"{pair[1]}.".startswith(allowed)] == []


@pytest.mark.parametrize(
    ("files", "modules", "only_in"),
    [
        ("livecells/**/*.py", {"lesson_code", "forward_pass"}, ()),
        ("livecells/**/*.py", {"mkdocs", "material"}, "livecells/adapters/mkdocs/"),
        ("livecells/**/*.py", {"zensical"}, "livecells/adapters/zensical.py"),
    ],
)
def test_these_are_known_in_one_place_at_most(files, modules, only_in):
    found = [file for file, module in imports(files) if module.split(".")[0] in modules]
    assert [file for file in found if not file.startswith(only_in)] == []
