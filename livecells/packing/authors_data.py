"""The data files that a site's author bundles for their cells."""

import glob
import os
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from livecells.packing.files import Files, read_files
from livecells.packing.reporting import PackingError

_LEFT_BY_PROGRAMS = ("~$*", "*~", "Thumbs.db", "desktop.ini", "node_modules")
_SIGNS_OF_A_PRODUCT = ("sitemap.xml", "pyvenv.cfg")  # a built site, a virtual environment


def find_data(patterns: Sequence[str], project: Path) -> Files:
    """Files, folders and globs, from the folder of mkdocs.yml."""
    files: Files = {}
    for pattern in patterns:
        path = Path(pattern)
        if path.is_absolute() or ".." in path.parts or not path.parts:
            raise PackingError(f"the data path {pattern!r} must lie inside {project}")
        named = project / _before_wildcards(path)
        matches = _glob(project, pattern)
        if not matches:
            raise PackingError(f"no data file matches {pattern!r} in {project}")
        files |= read_files(project, (f for m in matches for f in visible_files(m, named)))
    return files


def visible_files(top: Path, named: Path) -> list[Path]:
    """A file, or all in a folder, but for what is hidden or left by programs below `named`."""
    paths = [top, *_glob(top, "**")]
    return [path for path in paths if _is_wanted(path, named)]


def folders_to_watch(patterns: Sequence[str], project: Path) -> dict[Path, bool]:
    """Each with whether to look deep. Never deep in the project, which holds the cache."""
    watched = {}
    for pattern in patterns:
        named = project / _before_wildcards(Path(pattern))
        watched[named] = named != project
        if named == project and len(Path(pattern).parts) > 1:
            watched |= {p: True for p in _glob(project, "*/") if _is_wanted(p, project)}
    return watched


def _glob(folder: Path, pattern: str) -> list[Path]:
    """Unlike pathlib's, this follows links, and leaves out hidden files unless they are named."""
    return [folder / name for name in glob.glob(pattern, root_dir=folder, recursive=True)]  # noqa: PTH207


def _before_wildcards(pattern: Path) -> Path:
    return Path(*takewhile(lambda part: not glob.has_magic(part), pattern.parts))


def _is_wanted(path: Path, named: Path) -> bool:
    for step in takewhile(lambda step: step != named, [path, *path.parents]):
        loops = step.is_symlink() and step.parent.resolve().is_relative_to(step.resolve())
        made = any(os.path.lexists(step / sign) for sign in _SIGNS_OF_A_PRODUCT)
        if loops or made or any(map(step.match, _LEFT_BY_PROGRAMS)):
            return False
    return True
