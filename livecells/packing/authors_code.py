"""The packages that a site's author bundles for their cells."""

import re
import sys
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from livecells.packing.files import Files, read_files
from livecells.packing.reporting import PackingError

_NATIVE = (".so", ".pyd", ".dylib", ".dll")
_LOCAL = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")  # about this computer's copy
_TEST = re.compile(r"(?P<folder>.*/tests?/)?(.*/)?(test_\w*|\w*_test|conftest)\.py")


class CompiledError(PackingError):
    """A package that no option can add."""


@dataclass
class Package:
    name: str  # dotted, if it is only a part of another
    path: Path  # its folder, or its one file
    files: Files

    @property
    def root(self) -> Path:
        """The folder that the names of its files start from."""
        return self.path.parents[self.name.count(".")]

    @property
    def entry(self) -> str:
        """The file that importing it runs."""
        return self.name.replace(".", "/") + (".py" if self.path.is_file() else "/__init__.py")

    @property
    def modules(self) -> list[str]:
        top = self.name.partition(".")[0]
        return [top, f"{top}.*"]


def find_package(name: str, project: Path) -> Package:
    """Looks beside mkdocs.yml first, then among the installed packages."""
    package = Package(name, _find(name, project), {})
    inside = (
        p
        for p in package.path.rglob("*")
        if "/." not in f"/{p.relative_to(package.path).as_posix()}"
    )
    paths = {package.path, *inside}  # hidden files, such as .env, are not for publishing
    for native in sorted(path for path in paths if path.name.endswith(_NATIVE)):
        # One that only speeds up the Python file beside it can stay behind.
        if native.with_name(native.name.partition(".")[0] + ".py") not in paths:
            raise CompiledError(
                f"the package {name!r} can't run in a browser: {native.name} is compiled for this "
                "computer. Only pure-Python packages can be added."
            )
        paths.remove(native)
    files = _without_tests(read_files(package.root, paths))
    if not any(file.endswith(".py") for file in files):
        raise PackingError(f"the package {name!r} has no Python files in {package.path}")
    parents = Path(*name.split(".")).parents[:-1]
    package.files = {f"{parent.as_posix()}/__init__.py": b"" for parent in parents}
    package.files |= files | _metadata(package)
    return package


def _find(name: str, project: Path) -> Path:
    """Imports nothing."""
    top, *inner = name.split(".")
    if not all(part.isidentifier() for part in (top, *inner)):
        raise PackingError(f"{name!r} is not a name that Python can import")
    spec = PathFinder.find_spec(top, [str(project), *sys.path]) or find_spec(top)
    for part in inner:
        spec = spec and PathFinder.find_spec(part, list(spec.submodule_search_locations or []))
    places = spec and (spec.submodule_search_locations or [str(spec.origin)])
    if not places or top in sys.stdlib_module_names:
        raise PackingError(f"the package {name!r} is neither in {project} nor installed")
    return Path(next(iter(places)))


def _without_tests(files: Files) -> Files:
    """A name is not enough to go by: a course on statistics has other kinds of tests."""
    found = (test for name in files if (test := _TEST.fullmatch(name)))
    tests = (
        t["folder"] or t[0] for t in found if re.search(rb"pytest|unittest|def test", files[t[0]])
    )
    unwanted = tuple(tests)
    return {name: data for name, data in files.items() if not name.startswith(unwanted)}


def _metadata(package: Package) -> Files:
    """An installed package's licence, and the record from which it may read its own version."""
    for record in package.root.glob("*.dist-info/RECORD"):
        if f"\n{package.entry},".encode() in b"\n" + record.read_bytes():
            return read_files(
                package.root, (p for p in record.parent.rglob("*") if p.name not in _LOCAL)
            )
    return {}
