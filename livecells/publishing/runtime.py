"""Gathers everything that a site hosts for its cells."""

import json
import shutil
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from livecells.packing.distribution import Distribution
from livecells.packing.files import Files, hashed_name
from livecells.packing.packs import Pack, file_tree
from livecells.packing.scripts import web_files

FOLDER = "assets/livecells"


class HostedRuntime:
    def __init__(
        self,
        distribution: Distribution,
        author_packs: Iterable[tuple[Pack, Files]],
        packages: list[str],
        preload: list[str],
    ) -> None:
        python, python_folder = distribution
        self._web = web_files()
        self._copies = [p for p in python_folder.iterdir() if p.name != "distribution.json"]
        self._made: Files = {}
        self.packs = python["packs"]
        self.remote_wheels = python["remoteWheels"]
        for pack, hosted in author_packs:
            self.packs.append(pack)
            self._made |= hosted
        # The files that nobody downloads unless a cell asks, or the reader saves everything.
        self.on_demand = {
            name
            for pack in self.packs
            if pack["when"] in ("plot", "rare", "large")
            for name, _ in pack.get("pieces", [(pack["name"], 0)])
        }
        tree = json.dumps(file_tree(self.packs), separators=(",", ":"))
        settings = {
            "wasm": python["wasm"],
            "library": python["library"],
            "libraryPath": python["libraryPath"],
            "snapshot": python["snapshot"],
            "snapshotIndex": python["snapshotIndex"],
            "glue": python["glue"],
            "tree": self._add("files.json", tree.encode()),
            "packs": [{k: v for k, v in pack.items() if k != "files"} for pack in self.packs],
            "packages": ["numpy", *packages],
            "preload": preload,
            "remoteWheels": python["remoteWheels"],
        }
        # Its name's hash covers every file named in it, so it also tells one runtime from another.
        worker = f"const RUNTIME={json.dumps(settings)};{self.script('worker.js')}"
        self.worker = f"{FOLDER}/{self._add('worker.js', worker.encode())}"
        self.page_script = f"{FOLDER}/{self._add('cells.js', self.script('cells.js').encode())}"

    def script(self, name: str) -> str:
        return _read(self._web / name)

    def write(self, site: Path) -> None:
        folder = site / FOLDER
        folder.mkdir(parents=True, exist_ok=True)
        for path in self._copies:
            shutil.copyfile(path, folder / path.name)
        for name, data in self._made.items():
            (folder / name).write_bytes(data)

    def add_on_demand(self, name: str, content: bytes) -> str:
        """Its address from the site's root."""
        name = self._add(name, content)
        self.on_demand.add(name)
        return f"{FOLDER}/{name}"

    def _add(self, name: str, content: bytes) -> str:
        name = hashed_name(name, content)
        self._made[name] = content
        return name


@cache  # every page's head reads these, and a changed script comes in a new folder
def _read(path: Path) -> str:
    return path.read_text("utf-8")
