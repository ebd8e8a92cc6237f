"""The packages and data files that a site's author bundles for their cells."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import PathFinder
from importlib.metadata import distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path

from livecells.packing.bytecode import compiled
from livecells.packing.files import Files, digest_files, read_files
from livecells.packing.packs import HOME, SITE_PACKAGES, Pack, When, make_pack, under
from livecells.packing.places import PACKED
from livecells.packing.reporting import PackingError

_NATIVE = (".so", ".pyd", ".dylib", ".dll")
_LOCAL = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")  # about this computer's copy


@dataclass
class Package:
    name: str
    path: Path  # its folder, or its one file
    files: Files

    @property
    def entry(self) -> str:
        """The file that importing it runs."""
        return self.path.name if self.path.is_file() else f"{self.name}/__init__.py"

    @cached_property
    def digest(self) -> str:
        return digest_files(self.files)


def find_package(name: str, project: Path) -> Package:
    """Looks beside mkdocs.yml first, then among the installed packages."""
    if not name.isidentifier():
        raise PackingError(f"{name!r} is not a name that Python can import; give a top-level one")
    spec = PathFinder.find_spec(name, [str(project), *sys.path]) or find_spec(name)
    places = spec and (spec.submodule_search_locations or [str(spec.origin)])
    if not places or name in sys.stdlib_module_names:
        raise PackingError(f"the package {name!r} is neither in {project} nor installed")
    path = Path(next(iter(places)))
    files = read_files(path.parent, _visible(path))
    if native := next((file for file in files if file.endswith(_NATIVE)), None):
        raise PackingError(
            f"the package {name!r} can't run in a browser: {native} is compiled for this computer. "
            "Only pure-Python packages can be bundled."
        )
    if not any(file.endswith(".py") for file in files):
        raise PackingError(f"the package {name!r} has no Python files in {path}")
    return Package(name, path, files | _metadata(name, path.parent))


def _metadata(name: str, folder: Path) -> Files:
    """An installed package's licence, and the record from which it may read its own version."""
    if not any(folder.glob("*.dist-info")):
        return {}
    owners = map(distribution, packages_distributions().get(name, []))
    files = [file for owner in owners for file in owner.files or []]
    wanted = (f for f in files if f.parts[0].endswith(".dist-info") and f.name not in _LOCAL)
    return read_files(folder, (folder / file for file in wanted))


def _visible(path: Path) -> list[Path]:
    """A file, or all in a folder. Hidden files, such as .env, are not for publishing."""
    return [path, *(p for p in path.rglob("*") if not _is_hidden(p.relative_to(path)))]


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def find_data(patterns: Sequence[str], project: Path) -> Files:
    """Files, folders and globs, from the folder of mkdocs.yml."""
    files: Files = {}
    for pattern in patterns:
        path = Path(pattern)
        if path.is_absolute() or ".." in path.parts or not path.parts:
            raise PackingError(f"the data path {pattern!r} must lie inside {project}")
        found = project.glob(pattern)
        matches = [m for m in found if _is_hidden(path) or not _is_hidden(m.relative_to(project))]
        if not matches:
            raise PackingError(f"no data file matches {pattern!r} in {project}")
        files |= read_files(project, (file for match in matches for file in _visible(match)))
    return files


def author_packs(
    main: Package | None, extras: Sequence[Package], data: Files, *, bytecode: bool
) -> Iterator[tuple[Pack, bytes]]:
    """The main package's code arrives with Python. All else is fetched when it is first opened."""
    groups: list[tuple[str, When, Files]] = []
    if main:
        code = compiled(main.files, PACKED, main.name) if bytecode else {}
        code = code or {path: data for path, data in main.files.items() if path.endswith(".py")}
        rest = {path: data for path, data in main.files.items() if path not in code}
        groups.append((main.name, "start", under(SITE_PACKAGES, code)))
        groups.append((f"{main.name}-rest", "offline", under(SITE_PACKAGES, rest)))
    groups += [(extra.name, "offline", under(SITE_PACKAGES, extra.files)) for extra in extras]
    groups.append(("data", "offline", under(HOME, data)))
    return (make_pack(name, when, files, level=6) for name, when, files in groups if files)
