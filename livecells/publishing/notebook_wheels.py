"""Hosts what a downloaded notebook imports, and writes the cell that installs it."""

import base64
import hashlib
import zipfile
from collections.abc import Collection
from pathlib import Path

from livecells.execution.project import Project
from livecells.packing.authors_packs import LARGE_BYTES
from livecells.packing.files import Files, read_files
from livecells.packing.packs import under
from livecells.packing.places import CHECKOUT, kernel_sources

# The names never change, so that a notebook from an earlier deployment still finds them.
_WHEEL = "assets/notebooks/{}-1-py3-none-any.whl"
_SMALL, _LARGE = "notebook_code", "notebook_large_files"

# A folder of its own, so that nothing which the reader has installed is replaced.
_SET_UP = """\
# Run this first. It fetches the code that this notebook uses, into a temporary folder.
import sys, tempfile

folder = tempfile.mkdtemp()
%pip install --quiet numpy matplotlib
%pip install --quiet --no-cache-dir --no-deps --target "{{folder}}" {wheels}
sys.path.append(folder)"""
_COPY_DATA = """

# The data files go beside the notebook, unless they are there already.
import os, shutil

keep = lambda source, target: os.path.exists(target) or shutil.copy(source, target)
shutil.copytree(f"{folder}/home", ".", dirs_exist_ok=True, copy_function=keep);"""


def set_up_cell(root: str, *, large: bool = False, data: bool = False) -> str:
    """`root` is the site's address."""
    wheels = (f'"{root}{_WHEEL.format(name)}"' for name in [_SMALL, *[_LARGE] * large])
    return _SET_UP.format(wheels=" ".join(wheels)) + _COPY_DATA * data


class Wheels:
    def __init__(self, project: Project, site: Path) -> None:
        self._site = site
        self._files = read_files(CHECKOUT, kernel_sources()) | under("home/", project.data)
        for package in project.packages:
            self._files |= {n: data for n, data in package.files.items() if ".dist-info/" not in n}
        self._large = {name for name, data in self._files.items() if len(data) > LARGE_BYTES}
        self._written: set[str] = set()

    def set_up(self, opened: Collection[str], root: str) -> str:
        """The first cell for a page whose cells opened these files in the build."""
        names = {name.removeprefix("code/") for name in opened} & self._files.keys()
        large = bool(names & self._large)
        self._write(_SMALL, self._files.keys() - self._large, zipfile.ZIP_DEFLATED)
        if large:
            self._write(_LARGE, self._large, zipfile.ZIP_STORED)
        return set_up_cell(root, large=large, data=any(n.startswith("home/") for n in names))

    def _write(self, name: str, chosen: set[str], compression: int) -> None:
        if name in self._written:
            return
        self._written.add(name)
        about = f"{name}-1.dist-info/"
        files: Files = {file: self._files[file] for file in sorted(chosen)}
        files[about + "METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n".encode()
        files[about + "WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        rows = (f'"{file}",sha256={_hash(data)},{len(data)}\n' for file, data in files.items())
        files[about + "RECORD"] = "".join([*rows, f"{about}RECORD,,\n"]).encode()
        path = self._site / _WHEEL.format(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(path, "w") as wheel:
            for file, data in files.items():
                wheel.writestr(zipfile.ZipInfo(file), data, compression, compresslevel=1)


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
