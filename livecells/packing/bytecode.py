"""Compiles Python files for the browser, with pyodide-build running inside Pyodide."""

import zipfile
from pathlib import Path, PurePosixPath

from livecells.packing import wheels
from livecells.packing.cache import stage
from livecells.packing.files import Files, digest, digest_files
from livecells.packing.node import run_node
from livecells.packing.places import is_checkout
from livecells.packing.reporting import log
from livecells.packing.scripts import node_tool

_CACHE_TAG = "cpython-" + wheels.PINS["python"].replace(".", "")
# PEP 552's flags for "never compare with the source", which is fetched only when asked for.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def compiled(files: Files, store: Path, name: str) -> Files:
    """The Python files' `__pycache__` entries. An installed wheel has only those it came with."""
    sources = {path: data for path, data in files.items() if path.endswith(".py")}
    key = digest(digest_files(sources), _CACHE_TAG)
    if not sources or not (is_checkout() or (store / f"bytecode-{name}.{key}").exists()):
        return {}

    def make(folder: Path) -> None:
        log.info("Compiling %s to bytecode", name)
        with zipfile.ZipFile(folder / "code.zip", "w") as archive:
            for path, data in sources.items():
                archive.writestr(path, data)
        run_node(node_tool("compile"), folder / "code.zip", *wheels.from_pypi("compiler"))

    archive = stage(store, f"bytecode-{name}", key, make) / "code.zip"
    return {
        _cache_path(PurePosixPath(path)): data[:4] + _UNCHECKED + data[16:]
        for path, data in wheels.unzip(archive).items()
    }


def _cache_path(path: PurePosixPath) -> str:
    return str(path.parent / "__pycache__" / f"{path.stem}.{_CACHE_TAG}.pyc")
